// The four calls of the approval service. Each gives what its answer proves, or throws a CallFailure.
import { z } from 'zod';
import { externalId, freeText } from '../../base/fields.js';
import { parseJson } from '../../base/json.js';
import { distinct } from '../../base/lists.js';
import { CallFailure, exchange, type Answer, type Endpoint, type Request } from './transport.js';

export interface NewDocument {
  reference: string;
  kind: string;
  employeeId: string;
  fields: Record<string, unknown>;
}

export interface Refusal {
  status: number;
  /** The service's own words, which may quote the plan's reason. */
  detail: string | null;
}

const documentId = externalId.refine((id) => !id.includes('\uFFFD'));
const created = z.object({ documentId });
const listed = z.object({ items: z.array(z.object({ documentId, reference: z.unknown().optional() })) });
const explained = z.union([
  z.object({ detail: freeText }).transform(({ detail }) => detail),
  z.object({ message: freeText }).transform(({ message }) => message),
]);

const isSuccess = ({ status }: Answer) => status >= 200 && status < 300;

function hintFor(status: number): string {
  if (status === 401 || status === 403) return '. Check APPROVAL_SERVICE_TOKEN';
  if (status >= 300 && status < 400) return '. Redirects are not followed: set APPROVAL_SERVICE_URL to the final one';
  return status === 404 ? '. It has no such document, or APPROVAL_SERVICE_URL is wrong' : '';
}

function unexpected(what: string, { status, retryAfter }: Answer): CallFailure {
  const isOutage = status >= 500 || [401, 403, 408, 429].includes(status);
  return new CallFailure(`${what} was answered with ${status}${hintFor(status)}`, { isOutage, retryAfter });
}

function bodyOf(what: string, answer: Answer): Buffer {
  if (!isSuccess(answer)) throw unexpected(what, answer);
  if (answer.body instanceof CallFailure) throw answer.body;
  return answer.body;
}

function read<T>(schema: z.ZodType<T>, body: Answer['body']): T | undefined {
  try {
    return body instanceof CallFailure ? undefined : schema.parse(parseJson(new TextDecoder().decode(body)));
  } catch {
    return undefined;
  }
}

function pathOf(id: string): string {
  // Servers and proxies resolve these even when they are percent-encoded, so the call would reach another resource.
  if (id === '.' || id === '..') throw new CallFailure(`The documentId "${id}" cannot be part of a URL`);
  return `/documents/${encodeURIComponent(id)}`;
}

export class ApprovalService {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly abandon: AbortSignal,
  ) {}

  private send(request: Request) {
    return exchange(this.endpoint, request, this.abandon);
  }

  /** Gives the documentId. */
  async create(document: NewDocument): Promise<string | Refusal> {
    const headers = { 'Idempotency-Key': document.reference };
    const answer = await this.send({ method: 'POST', path: '/documents', headers, json: document });
    if (answer.status === 400 || answer.status === 422) {
      const [detail = null, token] = [read(explained, answer.body), this.endpoint.token];
      return { status: answer.status, detail: detail && token ? detail.replaceAll(token, '***') : detail };
    }
    const found = read(created, bodyOf('The creation', answer));
    if (!found) throw new CallFailure('The answer to the creation has no usable documentId');
    return found.documentId;
  }

  async documentsOf(reference: string): Promise<string[]> {
    const answer = await this.send({ method: 'GET', path: '/documents', query: { reference } });
    const found = read(listed, bodyOf('The search by reference', answer));
    if (!found) throw new CallFailure('The answer to the search by reference is not a list of usable documentIds');
    // A service that ignores the filter must not get other people's documents linked or withdrawn.
    const ours = found.items.filter(
      (item) =>
        item.reference === undefined ||
        (typeof item.reference === 'string' && item.reference.toLowerCase() === reference),
    );
    return distinct(ours.map((item) => item.documentId));
  }

  /** The bytes of an approval message. */
  async lookUp(id: string): Promise<Buffer> {
    return bodyOf('The lookup', await this.send({ method: 'GET', path: pathOf(id) }));
  }

  async withdraw(id: string): Promise<'withdrawn' | 'decided'> {
    const answer = await this.send({ method: 'POST', path: `${pathOf(id)}/withdraw` });
    if (answer.status === 409) return 'decided';
    if (!isSuccess(answer)) throw unexpected('The withdrawal', answer);
    return 'withdrawn';
  }
}
