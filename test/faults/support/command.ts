// What the chaos run and the backlog check share as commands.
import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { BIN } from '../../support/serve-process.js';
import { World } from './world.js';

export function count(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

/** Runs `check` on a database and queues of its own, removes them, and exits with 0 if it gave true. */
export async function runCheck(check: (world: World) => Promise<boolean>): Promise<never> {
  const world = new World();
  const interrupted = new Promise<boolean>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(false));
  });
  let passed = false;
  try {
    if (!existsSync(BIN)) throw new Error('Run `npm run build` first');
    await world.open({
      postgres: process.env.TEST_DATABASE_URL || 'postgresql://postgres@127.0.0.1:5432/postgres',
      rabbitmq: process.env.TEST_AMQP_URL || 'amqp://guest:guest@127.0.0.1:5672',
    });
    passed = await Promise.race([check(world), interrupted]);
  } catch (error) {
    console.error(error);
  }
  await world.close();
  process.exit(passed ? 0 : 1);
}
