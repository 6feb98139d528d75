// The load generator shares the cores with what it measures, so it writes ready-made bytes to plain sockets.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { range } from './numbers.js';

export const API_KEY = randomBytes(24).toString('hex');

const ANSWER_LIMIT_MS = 300_000;

export interface Call {
  bytes: Buffer;
  expect: number;
}

export function call(method: string, route: string, expect: number, body?: object | string): Call {
  const [type, text] = typeof body === 'object' ? ['application/json', JSON.stringify(body)] : ['text/csv', body ?? ''];
  const head = [`${method} ${route} HTTP/1.1`, 'Host: 127.0.0.1', `Authorization: Bearer ${API_KEY}`];
  if (text) head.push(`Content-Type: ${type}`, `Content-Length: ${Buffer.byteLength(text)}`);
  return { bytes: Buffer.from(`${head.join('\r\n')}\r\n\r\n${text}`), expect };
}

/** One keep-alive connection, with one call in flight. */
export class Connection {
  private onData?: (chunk: Buffer) => void;
  private onEnd?: (error: Error) => void;

  private constructor(private readonly socket: Socket) {
    socket.on('data', (chunk) => this.onData?.(chunk));
    socket.on('error', (error) => this.onEnd?.(error));
    socket.on('close', () => this.onEnd?.(new Error('The connection closed before its answer')));
    socket.setTimeout(ANSWER_LIMIT_MS, () => socket.destroy());
  }

  static async use<T>(port: number, work: (connection: Connection) => Promise<T>) {
    const socket = connect({ host: '127.0.0.1', port, noDelay: true });
    await once(socket, 'connect');
    return work(new Connection(socket)).finally(() => socket.destroy());
  }

  /** The answer's body. Any status but the expected one fails the run. */
  send({ bytes, expect }: Call) {
    return new Promise<Buffer>((resolve, reject) => {
      let received: Buffer | undefined;
      this.onEnd = reject;
      this.onData = (chunk) => {
        received = received ? Buffer.concat([received, chunk]) : chunk;
        const headEnd = received.indexOf('\r\n\r\n');
        if (headEnd < 0) return;
        const head = received.toString('latin1', 0, headEnd);
        const body = received.subarray(headEnd + 4);
        const length = /^content-length: (\d+)/im.exec(head)?.[1];
        if (length !== undefined && body.length < Number(length)) return;
        if (length !== undefined && head.startsWith(`HTTP/1.1 ${expect}`)) return resolve(body);
        const request = bytes.toString('utf8', 0, bytes.indexOf(' HTTP/'));
        reject(
          new Error(`${request}: expected ${expect} with a length, got\n${head}\n\n${body.toString('utf8', 0, 600)}`),
        );
      };
      this.socket.write(bytes);
    });
  }
}

/** Sends every call over that many connections, and gives the milliseconds that each took. */
export async function load(port: number, connections: number, calls: Call[]) {
  const waiting = calls.values();
  const times = [] as number[];
  const work = async (connection: Connection) => {
    for (const next of waiting) {
      const start = performance.now();
      await connection.send(next);
      times.push(performance.now() - start);
    }
  };
  await Promise.all(range(connections).map(() => Connection.use(port, work)));
  return times;
}

export async function ask<Answer>(port: number, request: Call) {
  const body = await Connection.use(port, (connection) => connection.send(request));
  return JSON.parse(body.toString()) as Answer;
}
