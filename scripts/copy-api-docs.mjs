// Swagger UI is copied rather than depended on, because its package reports each install to a third party.
import { cpSync } from 'node:fs';

const FILES = ['swagger-ui-bundle.js', 'swagger-ui.css', 'swagger-ui-bundle.js.LICENSE.txt', 'LICENSE', 'NOTICE'];

cpSync('src/http/documents/page', 'dist/api-docs', { recursive: true });
for (const file of FILES) cpSync(`node_modules/swagger-ui-dist/${file}`, `dist/api-docs/swagger-ui/${file}`);
