import { exchange } from '../../src/calls/transport.js';
import { ApprovalPeer, gate } from '../support/approval-peer.js';

const peer = new ApprovalPeer();
beforeAll(() => peer.open());
beforeEach(() => peer.reset());
afterAll(() => peer.close());

const search = ({ url = peer.url, timeoutMs = 30_000, abandon = new AbortController().signal } = {}) =>
  exchange({ url, timeoutMs }, { method: 'GET', path: ['documents'], query: { reference: 'r' } }, abandon);

test("the base URL's path and query are kept, and no token means no header", async () => {
  await search({ url: `${peer.url}//?tenant=7` });
  expect(peer.calls[0].url).toBe('/approvals/v2/documents?tenant=7&reference=r');
  expect(peer.calls[0].headers.authorization).toBeUndefined();
});

test('the timeout ends the wait for an answer', async () => {
  peer.usually.search = { beforeAnswer: gate().opened };
  await expect(search({ timeoutMs: 50 })).rejects.toThrow('No answer within 50 ms');
});

test('the timeout ends a body that never does', async () => {
  peer.usually.search = { answer: (response) => response.write('{') };
  await expect(search({ timeoutMs: 300 }).then((answer) => answer.bytes())).rejects.toThrow('No answer within 300 ms');
});

test('a call can be abandoned', async () => {
  const abandon = new AbortController();
  peer.usually.search = { answer: () => abandon.abort() };
  await expect(search({ abandon: abandon.signal })).rejects.toThrow('gave up the call');
});

test('a failed connection names its cause, and nothing of the URL', async () => {
  peer.usually.search = { answer: (response) => response.destroy() };
  const url = peer.url.replace('//', '//user:secret@');
  await expect(search({ url })).rejects.toThrow(/^The connection failed \(ECONNRESET\)$/);
});
