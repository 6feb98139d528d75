// Builds dist/. Types are checked by `npm run typecheck`, so that an install stays quick.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const node = (args, env) =>
  execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });

rmSync('dist', { recursive: true, force: true });
// `generate` never runs the native schema engine, but downloads it unless told that one exists.
node(['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: '1',
});
node(['node_modules/typescript/bin/tsc', '--noCheck']);
// The types for a user's own connector.
node([
  'node_modules/typescript/bin/tsc',
  ...'--ignoreConfig --noCheck --declaration --emitDeclarationOnly --outDir dist/calls'.split(' '),
  'src/calls/connector-api.ts',
]);
chmodSync('dist/main.js', 0o755);

await build({
  entryPoints: [{ in: 'src/console/main.tsx', out: 'console' }],
  outdir: 'dist/console',
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome120', 'firefox121', 'safari17'],
  charset: 'utf8',
});
for (const file of ['index.html', 'icon.svg']) cpSync(`src/console/${file}`, `dist/console/${file}`);
cpSync('node_modules/preact/LICENSE', 'dist/console/preact-license.txt');
await import('./copy-api-docs.mjs');
