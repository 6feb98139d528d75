// Generates the usual design's Prisma client. The benchmark runs this; so must a type check of bench/.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const schema = 'bench/contenders/usual/schema.prisma';

execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', schema], {
  cwd: fileURLToPath(new URL('..', import.meta.url)),
  // `generate` never runs the native schema engine, but downloads it unless told that one exists.
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  stdio: 'pipe',
});
