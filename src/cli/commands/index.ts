import type { Command } from 'commander';
import { addCancelRequestCommand } from './cancel-requests.js';
import { addFileCommands } from './files.js';
import { addHealthCommands } from './health.js';
import { addKeyCommands } from './keys.js';
import { addLeaveCommands } from './leave.js';
import { addMessageCommands } from './messages.js';

export function addRemoteCommands(program: Command): void {
  program
    .option('--url <url>', 'the server (default: LEAVEBOOK_URL, else the one in this folder)')
    .option('--key <key>', 'an API key or token; safer in LEAVEBOOK_API_KEY')
    .option('--json', 'print JSON, for scripts');
  for (const add of [
    addHealthCommands,
    addLeaveCommands,
    addCancelRequestCommand,
    addMessageCommands,
    addFileCommands,
    addKeyCommands,
  ])
    add(program);
}
