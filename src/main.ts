#!/usr/bin/env node
import { Command } from 'commander';
import { StartError } from './base/problem.js';

const program = new Command('leavebook').description(
  "Keeps employees' leave plans and balances in step with an approval service.",
);

program
  .command('serve')
  .description('apply pending migrations, then run the API, the consumer, the relay and timed work')
  .action(async () => {
    await (await import('./serve.js')).serve();
    process.exit(0);
  });

program
  .command('migrate')
  .description('apply pending migrations, and exit')
  .action(async () => {
    const applied = await (await import('./serve.js')).migrateOnly();
    console.log(applied.length > 0 ? `Applied ${applied.join(', ')}` : 'The database is up to date');
  });

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  console.error(`leavebook: ${error.message}`);
  process.exit(1);
}
