// An approval service that ignores Idempotency-Key, and misbehaves as a test tells it to.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { unique } from './machine.js';

export const PEER_TOKEN = 'token-of-the-approval-service';
const BASE_PATH = '/approvals/v2';

export type PeerCall = 'create' | 'search' | 'lookup' | 'withdraw';

/** How one call goes. With none of these, it goes well. */
export interface Twist {
  /** False: the call changes nothing. */
  effect?: boolean;
  /** Awaited before the call takes effect, and before it is answered. */
  beforeEffect?: Promise<unknown>;
  beforeAnswer?: Promise<unknown>;
  documentId?: string;
  status?: number;
  headers?: Record<string, string>;
  /** An object is sent as JSON, and text as it is. */
  body?: object | string;
  /** Takes over the answer. */
  answer?: (response: ServerResponse) => void;
}

export function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

export class ApprovalPeer {
  documents = [];
  calls: { call: PeerCall; url: string; headers: IncomingMessage['headers']; at: number }[] = [];
  /** For every call that has no twist of its own. */
  usually: Partial<Record<PeerCall, Twist>> = {};
  private twists: Partial<Record<PeerCall, Twist[]>> = {};
  private readonly server = createServer((request, response) => void this.serve(request, response));

  async open() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${BASE_PATH}`;
  }

  get env() {
    return { APPROVAL_SERVICE_URL: `${this.url}/`, APPROVAL_SERVICE_TOKEN: PEER_TOKEN };
  }

  /** Scripts the next calls of one sort. */
  next(call: PeerCall, ...twists: Twist[]) {
    (this.twists[call] ??= []).push(...twists);
  }

  /** A document that a caller made. */
  add(documentId = unique('DOC'), more = {}) {
    this.documents.push({ documentId, status: 'InProgress', ...more });
    return this.documents.at(-1);
  }

  get sequence() {
    return this.calls.map(({ call }) => call);
  }

  liveDocumentsOf(plan: { id: string }) {
    const live = this.documents.filter(({ reference, status }) => reference === plan.id && status !== 'Withdrawn');
    return live.map(({ documentId }) => documentId);
  }

  reset() {
    Object.assign(this, { documents: [], calls: [], usually: {}, twists: {} });
  }

  close() {
    this.server.close().closeAllConnections();
  }

  private perform(call: PeerCall, subject: string, sent: string, twist: Twist): [number, object?] {
    if (call === 'create') return [201, { documentId: this.add(twist.documentId, JSON.parse(sent)).documentId }];
    if (call === 'search') return [200, { items: this.documents.filter(({ reference }) => reference === subject) }];
    const document = this.documents.find(({ documentId }) => documentId === subject);
    if (!document) return [404];
    if (call === 'lookup') return [200, document];
    if (document.status !== 'InProgress') return [409];
    document.status = 'Withdrawn';
    return [204];
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, this.url);
    const [matched, id] = new RegExp(`^${BASE_PATH}/documents(?:/([^/]+)(?:/withdraw)?)?$`).exec(url.pathname) ?? [];
    const isPost = request.method === 'POST';
    const call = id ? (isPost ? 'withdraw' : 'lookup') : isPost ? 'create' : 'search';
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    this.calls.push({ call, url: request.url, headers: request.headers, at: Date.now() });
    if (!matched) return response.writeHead(404).end();

    const twist = this.twists[call]?.shift() ?? this.usually[call] ?? {};
    await twist.beforeEffect;
    const subject = id ? decodeURIComponent(id) : url.searchParams.get('reference');
    const [status, result] = twist.effect === false ? [500] : this.perform(call, subject, sent, twist);
    await twist.beforeAnswer;
    if (twist.answer) return twist.answer(response);
    const body = twist.body ?? result;
    response
      .writeHead(twist.status ?? status, twist.headers)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  }
}
