import type { Command } from 'commander';
import { v1 } from '../client.js';
import { examples, remote, type Session } from '../remote.js';
import { listing, printable } from '../text.js';

type Key = Record<'id' | 'name' | 'role' | 'createdAt', string> & { employeeId: string | null };

async function list({ api, show }: Session): Promise<void> {
  const items = await api.list<Key>(v1('api-keys'));
  const text = listing(items, {
    ID: (key) => key.id,
    NAME: (key) => key.name,
    ROLE: (key) => key.role,
    EMPLOYEE: (key) => key.employeeId,
    CREATED: (key) => key.createdAt.replace(/\.\d+/, ''),
  });
  show({ items }, items.length > 0 ? text : 'There is no key but the admin key.');
}

/** Only the key goes to standard output, so that a shell can capture it. */
async function create({ api, options, json, show }: Session<{ role: string; employee?: string }>, name: string) {
  const body = { name, role: options.role, employeeId: options.employee };
  const made = await api.call<{ id: string; key: string }>('POST', v1('api-keys'), { body });
  if (!json) console.error(`Made the key ${printable(made.id)}. It is shown only this once:`);
  show(made, printable(made.key));
}

async function revoke({ api, show }: Session, id: string): Promise<void> {
  await api.call('DELETE', v1('api-keys', id));
  show({ id }, 'Revoked. Every process refuses it within 5 s.');
}

export function addKeyCommands(program: Command): void {
  const keys = program
    .command('keys')
    .description('make, list and revoke API keys')
    .addHelpText(
      'after',
      examples('keys create hr-portal --role service', 'keys create phone --role employee --employee E1001'),
    );
  remote(keys.command('list').description('list the keys in force'), list);
  remote(
    keys
      .command('create')
      .description('make a key, and print it once')
      .argument('<name>', 'how history names its caller')
      .requiredOption('--role <role>', 'admin, hr, service, approval-source, reader or employee; required')
      .option('--employee <id>', 'whom a key of the role employee acts for'),
    create,
  );
  remote(keys.command('revoke').description('revoke a key').argument('<id>', 'from `keys list`'), revoke);
}
