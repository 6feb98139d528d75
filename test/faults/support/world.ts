// A database and queues of its own, with any number of services and proxies on them.
import { TestBroker } from '../../support/broker.js';
import { eventually } from '../../support/eventually.js';
import { found, freshDatabase, runSql, temporaryFolder } from '../../support/machine.js';
import { TcpProxy } from '../../support/proxy.js';
import { ServeProcess } from '../../support/serve-process.js';
import { TestService } from '../../support/service.js';

export class World {
  broker: TestBroker;
  databaseUrl: string;
  isClosing = false;
  private folder: string;
  private readonly cleanUps: (() => unknown)[] = [];

  async open({ postgres, rabbitmq } = found) {
    const database = await freshDatabase(postgres);
    const cwd = temporaryFolder();
    this.defer(database.remove, cwd.remove);
    this.databaseUrl = database.env.DATABASE_URL;
    this.folder = cwd.folder;
    this.broker = await new TestBroker(rabbitmq).open();
    this.defer(() => this.broker.close());
    return this;
  }

  /** They run at the end, the last first. */
  defer(...cleanUps: (() => unknown)[]) {
    this.cleanUps.push(...cleanUps);
  }

  async sql(statement: string, values?: unknown[]) {
    return (await runSql(this.databaseUrl, statement, values)).rows;
  }

  async proxy(url: string) {
    const proxy = await new TcpProxy(url).open();
    this.defer(() => proxy.close());
    return proxy;
  }

  private settings(env: Record<string, string>) {
    return { DATABASE_URL: this.databaseUrl, ...this.broker.env, ...env };
  }

  /** In this process, and running. */
  async service(env: Record<string, string> = {}) {
    const service = new TestService();
    this.defer(() => service.close());
    (await service.open(this.settings(env))).app.start();
    return service;
  }

  /** Not yet started. */
  process(env: Record<string, string> = {}) {
    const serve = new ServeProcess(this.settings(env), this.folder);
    this.defer(() => serve.stop('SIGKILL'));
    return serve;
  }

  /** Waits until a subscriber has seen exactly these versions of the plan, first in this order. */
  published(plan: { id: string }, statuses: string[]) {
    return eventually(() => expect(this.broker.eventsOf(plan).map(({ data }) => data.status)).toEqual(statuses), 45);
  }

  async close() {
    this.isClosing = true;
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
  }
}

/** These tests mostly wait for timeouts, so they run side by side. */
export function faultTest(title: string, body: (world: World) => Promise<unknown>) {
  const run = async () => {
    const world = new World();
    try {
      await body(await world.open());
    } finally {
      await world.close();
    }
  };
  test.concurrent(title, run, 120_000);
}
