// Builds dist/. Types are checked by `npm run typecheck`, so that an install stays quick.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';

const node = (args, env) =>
  execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });

rmSync('dist', { recursive: true, force: true });
// `generate` never runs the native schema engine, but downloads it unless told that one exists.
node(['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: '1',
});
node(['node_modules/typescript/bin/tsc', '--noCheck']);
chmodSync('dist/main.js', 0o755);
