// One process of the chaos run, behind proxies of its own, and the faults that can befall it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { TcpProxy } from '../../support/proxy.js';
import type { ServeProcess } from '../../support/serve-process.js';
import { BASIC_ACK, BASIC_PUBLISH } from '../support/amqp-frames.js';
import type { World } from '../support/world.js';

export interface Instance {
  world: World;
  serve: ServeProcess;
  database: TcpProxy;
  broker: TcpProxy;
}

export async function startInstance(world: World, env: Record<string, string>): Promise<Instance> {
  const database = await world.proxy(world.databaseUrl);
  const broker = await world.proxy(world.broker.url);
  const serve = world.process({ ...env, DATABASE_URL: database.url, AMQP_URL: broker.url });
  return { world, serve: await serve.start(), database, broker };
}

/** Lasts about `ms`, and is over when it resolves. False: its moment never came. */
type Fault = (instance: Instance, ms: number) => Promise<boolean | void>;

const outage =
  (server: 'database' | 'broker', kind: 'cut' | 'freeze'): Fault =>
  async (instance, ms) => {
    instance[server][kind]();
    await sleep(ms);
    instance[server].mend();
  };

/** Drops a connection just as the process sends `pattern`, which the server gets only if `delivered`. */
const cutAt =
  (server: 'database' | 'broker', pattern: string | Buffer, delivered: boolean): Fault =>
  async (instance) => {
    const sprung = instance[server].intercept(pattern, (wire, chunk) => {
      if (delivered) wire.send(chunk);
      wire.client.destroy();
    });
    const hit = await Promise.race([sprung.then(() => true), sleep(2000, false)]);
    instance[server].disarm();
    return hit;
  };

export const FAULTS: Record<string, Fault> = {
  async 'kill -9'({ world, serve }) {
    await serve.stop('SIGKILL');
    if (!world.isClosing) await serve.start();
  },
  async pause({ serve }, ms) {
    serve.child.kill('SIGSTOP');
    await sleep(ms);
    serve.child.kill('SIGCONT');
  },
  'database cut': outage('database', 'cut'),
  'database silent': outage('database', 'freeze'),
  'broker cut': outage('broker', 'cut'),
  'broker silent': outage('broker', 'freeze'),
  'commit unanswered': cutAt('database', 'COMMIT', true),
  'ack lost': cutAt('broker', BASIC_ACK, false),
  'publish lost': cutAt('broker', BASIC_PUBLISH, false),
};
