// An approval service that ignores Idempotency-Key, and fails before or after doing what it was asked.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export const MISHAPS = ['503 before', '500 after', 'hang up before', 'hang up after'] as const;
export type Mishap = (typeof MISHAPS)[number];

/** A plan with this reason gets a definite refusal. */
export const REFUSED = 'refuse this';

interface Document {
  documentId: string;
  reference?: string;
  status: string;
}

export class UnreliableApprovals {
  readonly documents = new Map<string, Document>();
  /** Asked for each call. */
  mishap: () => Mishap | undefined = () => undefined;
  url: string;
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  async open() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  add(documentId: string, reference?: string) {
    const document = { documentId, reference, status: 'InProgress', eventId: 'lookup' };
    this.documents.set(documentId, document);
    return document;
  }

  documentsOf(reference: string) {
    return [...this.documents.values()].filter((document) => document.reference === reference);
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const mishap = this.mishap();
    let [status, body = {}] = mishap?.endsWith('before') ? [] : await this.answer(request);
    if (mishap?.startsWith('hang up')) return void response.destroy();
    if (mishap) [status, body] = [parseInt(mishap), {}];
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  }

  private async answer(request: IncomingMessage): Promise<[number, object?]> {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const [, , documentId, action] = pathname.split('/');
    if (!documentId && request.method === 'GET')
      return [200, { items: this.documentsOf(searchParams.get('reference')) }];
    if (!documentId) {
      const { reference, fields } = (await json(request)) as { reference: string; fields: { reason?: string } };
      if (fields.reason === REFUSED) return [422];
      return [201, this.add(`DOC-${this.documents.size}`, reference)];
    }
    const document = this.documents.get(documentId);
    if (!document) return [404];
    if (action === 'withdraw') {
      if (document.status !== 'InProgress') return [409];
      document.status = 'Withdrawn';
    }
    return [200, document];
  }

  close() {
    this.server.close().closeAllConnections();
  }
}
