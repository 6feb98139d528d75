#!/usr/bin/env node
// The server is imported only by the commands that run it, so that the others start quickly.
import { Command } from 'commander';
import { StartError } from './base/problem.js';
import { VERSION } from './base/version.js';
import { addCheckConnection } from './check-connection.js';
import { addRemoteCommands } from './cli/commands/index.js';
import { Failure } from './cli/failure.js';
import { printable } from './cli/text.js';

const program = new Command('leavebook')
  .description("Keeps employees' leave plans and balances in step with an approval service.")
  .version(VERSION)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .commandsGroup('Run the server (settings come from the environment and .env):');

function refuseFlags(command: Command): void {
  const [flag] = Object.keys(program.opts());
  if (flag)
    throw new StartError(`${command.name()} takes no --${flag}. Its settings come from the environment and .env`);
}

program
  .command('serve')
  .description('apply pending migrations, then serve; needs no settings')
  .hook('preAction', refuseFlags)
  .action(async () => {
    await (await import('./serve.js')).serve();
    process.exit(0);
  });

program
  .command('migrate')
  .description('apply pending migrations, and exit')
  .hook('preAction', refuseFlags)
  .action(async () => {
    const applied = await (await import('./serve.js')).migrateOnly();
    console.log(applied.length > 0 ? `Applied ${applied.join(', ')}` : 'The database is up to date');
  });

program
  .command('move')
  .description('move the stopped embedded database of DATA_DIR to the empty database of DATABASE_URL')
  .hook('preAction', refuseFlags)
  .action(async () => console.log(await (await import('./move.js')).moveToServer()));

addCheckConnection(program);
addRemoteCommands(program.commandsGroup('Talk to a running server:'));
program.helpCommand('help [command]', "show a command's arguments and options");

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError || error instanceof Failure)) throw error;
  console.error(`leavebook: ${printable(error.message)}`);
  // A server that failed to start may still hold connections. Other commands end once their output is written.
  if (error instanceof StartError) process.exit(1);
  process.exitCode = 1;
}
