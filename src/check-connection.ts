import type { Command } from 'commander';
import { printable } from './cli/text.js';

export function addCheckConnection(program: Command): void {
  program
    .command('check-connection')
    .description("try the approval system's settings and credentials, and store nothing")
    .argument(
      '[sample]',
      'a file with one message or callback (JSON, or a form or query), to show how it would be read',
    )
    .action(async (sample: string | undefined) => {
      const [{ KINDS }, { checkConnection }] = await Promise.all([import('./app.js'), import('./connectors/check.js')]);
      const isSound = await checkConnection(KINDS, sample, (line) => console.log(printable(line)));
      if (!isSound) process.exitCode = 1;
    });
}
