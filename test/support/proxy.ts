// A TCP proxy that stands between the service and a server, and fails on request.
import { once } from 'node:events';
import net, { type AddressInfo, type Socket } from 'node:net';

/** One client's connection. */
export class Wire {
  /** What waits to be passed on, in a direction that is held. */
  private held: { up?: Buffer[]; down?: Buffer[] } = {};
  private ended = false;

  constructor(
    readonly client: Socket,
    readonly server: Socket,
  ) {
    for (const socket of [client, server]) {
      socket.setNoDelay().on('error', () => undefined);
      socket.on('close', () => {
        this.ended = true;
        if (!this.held.up) this.release();
      });
    }
    server.on('data', (chunk) => (this.held.down ? this.held.down.push(chunk) : client.write(chunk)));
  }

  send(chunk: Buffer) {
    if (this.held.up) this.held.up.push(chunk);
    else this.server.write(chunk);
  }

  /** While `up` is held, neither side learns that the other has closed. */
  hold(...directions: ('up' | 'down')[]) {
    for (const direction of directions) this.held[direction] ??= [];
  }

  release() {
    const { up = [], down = [] } = this.held;
    this.held = {};
    for (const chunk of up) this.server.write(chunk);
    for (const chunk of down) this.client.write(chunk);
    if (this.ended) for (const socket of [this.client, this.server]) socket.destroySoon();
  }

  destroy() {
    this.ended = true;
    this.held = {};
    for (const socket of [this.client, this.server]) socket.destroy();
  }

  get gone() {
    return this.client.destroyed && this.server.destroyed;
  }
}

export class TcpProxy {
  /** The target's URL, through the proxy. */
  url: string;
  private wires: Wire[] = [];
  private state: 'open' | 'cut' | 'frozen' = 'open';
  private trap?: { pattern: string | Buffer; spring(wire: Wire, chunk: Buffer): void };
  private readonly listener = net.createServer((client) => this.accept(client));

  constructor(private readonly target: string) {}

  async open() {
    await once(this.listener.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.listener.address() as AddressInfo;
    this.url = Object.assign(new URL(this.target), { hostname: '127.0.0.1', port }).href;
    return this;
  }

  private accept(client: Socket) {
    if (this.state === 'cut') return void client.resetAndDestroy();
    const { protocol, hostname, port } = new URL(this.target);
    const wire = new Wire(client, net.connect(Number(port) || (protocol === 'amqp:' ? 5672 : 5432), hostname));
    this.wires = [...this.wires.filter(({ gone }) => !gone), wire];
    if (this.state === 'frozen') wire.hold('up', 'down');
    client.on('data', (chunk) => {
      const { trap } = this;
      if (!trap || !chunk.includes(trap.pattern)) return wire.send(chunk);
      this.disarm();
      trap.spring(wire, chunk);
    });
  }

  /** Gives the next chunk that a client sends with `pattern` in it to `act`, instead of passing it on. */
  intercept(pattern: string | Buffer, act: (wire: Wire, chunk: Buffer) => void) {
    return new Promise<Wire>((resolve) => {
      const spring = (wire: Wire, chunk: Buffer) => {
        act(wire, chunk);
        resolve(wire);
      };
      this.trap = { pattern, spring };
    });
  }

  disarm() {
    this.trap = undefined;
  }

  /** Drops every connection, and refuses new ones. */
  cut() {
    this.state = 'cut';
    for (const wire of this.wires) wire.destroy();
  }

  /** Goes silent: connections stay open, and nothing passes. */
  freeze() {
    this.state = 'frozen';
    for (const wire of this.wires) wire.hold('up', 'down');
  }

  /** What was held arrives late, as after a real partition. */
  mend() {
    this.state = 'open';
    for (const wire of this.wires) wire.release();
  }

  close() {
    this.cut();
    this.listener.close();
  }
}
