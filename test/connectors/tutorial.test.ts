// The connector of docs/writing-a-connector.md, as the page gives it.
import { readFileSync } from 'node:fs';
import { parseEnvFile } from '../../src/base/settings.js';
import { useCli } from '../cli/run.js';
import { blocksOf, has } from '../manual/blocks.js';
import { ADMIN_KEY } from '../support/api.js';
import { unique } from '../support/machine.js';
import { HOOK_SECRET, StandIn, useFiles, useHooked, useStandIn, type Asked, type Reply } from './support.js';

const blocksIn = (language: string) =>
  blocksOf('docs/writing-a-connector.md')
    .filter((block) => has(block, language))
    .map(({ code }) => code)
    .join('\n');

class Acme extends StandIn {
  documents = [];
  token = unique('token');
  isSubscribed = false;

  add(fields) {
    const now = service.now.toISOString();
    this.documents.push({ id: 7001 + this.documents.length, state: 'OPEN', createdAt: now, changedAt: now, ...fields });
    return this.documents.at(-1);
  }

  /** Two to a page. */
  private list(query: URLSearchParams): Reply {
    const found = this.documents.filter(({ externalKey, createdAt }) =>
      query.has('externalKey')
        ? externalKey === query.get('externalKey')
        : createdAt >= query.get('createdFrom') && createdAt <= query.get('createdTo'),
    );
    const end = 2 * Number(query.get('page'));
    return [200, { items: found.slice(end - 2, end), hasMore: found.length > end }];
  }

  protected answer({ method, url, headers, form }: Asked): Reply {
    const [, , things, id, action] = url.pathname.split('/');
    if (things === 'token') return form.client_secret === HOOK_SECRET ? [200, { access_token: this.token }] : [401];
    if (headers.authorization !== `Bearer ${this.token}`) return [401];
    if (things === 'subscriptions') return [200, { enabled: (this.isSubscribed = true) }];
    if (!id && method === 'GET') return this.list(url.searchParams);
    if (!id) return form.writer.startsWith('acme-') ? [201, this.add(form)] : [422, '없는 사용자입니다'];
    const document = this.documents.find((each) => String(each.id) === id);
    if (action && document.state !== 'OPEN') return [409];
    return [200, Object.assign(document, action && { state: 'RECALLED' })];
  }
}

const cli = useCli();
const file = useFiles();
const acme = useStandIn(new Acme());
const APPROVAL_CONNECTOR = file(blocksIn('js'), '.mjs');
const env = () => ({
  ...parseEnvFile(blocksIn('dotenv').replaceAll('...', HOOK_SECRET)),
  APPROVAL_CONNECTOR,
  APPROVAL_SERVICE_URL: `${acme.url}/api`,
});
const service = useHooked(env);

const FORM = 'application/x-www-form-urlencoded';
const callBack = (body: string, token = HOOK_SECRET) =>
  service.hook(body, { 'content-type': FORM, 'x-acme-token': token });
const halfDay = async () => ({
  writer: await service.employee(),
  type: '오전반차',
  from: '2027.06.08',
  to: '2027.06.08',
});

async function requestApproval(aliases = [unique('acme-')]) {
  const plan = await service.plan({ requestApproval: true });
  await service.expect(200, 'PUT', `/v1/employees/${plan.employeeId}`, { name: '홍길동', team: '개발', aliases });
  await service.work();
  return () => service.get(`/v1/leave-plans/${plan.id}`);
}

test('the page gives the signature of every method', () => {
  const types = readFileSync('src/calls/connector-api.ts', 'utf8');
  const bare = (code: string) => code.replace(/\/\*\*.*?\*\/|\s|,\s*(?=\))/gs, '');
  expect(bare(blocksIn('ts'))).toBe(bare(/interface Connector \{(.*?)^\}/ms.exec(types)[1]));
});

test('a request that was written in the groupware becomes a plan, and the callback is answered in XML', async () => {
  const { id } = acme.add({ ...(await halfDay()), state: 'DONE' });
  await callBack(`docId=${id}`, 'another').expect(401);
  await callBack(`docId=${id}&state=DONE`)
    .expect('content-type', /^text\/xml/)
    .expect(200, '<result>OK</result>');
  await service.work();
  expect(await service.planOf(id)).toMatchObject({ status: 'Approved', startDate: '2027-06-08', leaveDays: 0.5 });

  await callBack('unheard=of').expect(200, '<result>OK</result>');
  expect(await service.list('/v1/approval-events?outcome=invalid')).toMatchObject([{ body: 'unheard=of' }]);
});

test('a plan gets one document, though the token has expired and the answer is lost', async () => {
  acme.token = unique('token');
  acme.trouble = ({ headers, form }) =>
    form.externalKey && headers.authorization.endsWith(acme.token) ? (acme.add(form), [502]) : undefined;
  const plan = await requestApproval();
  await service.work(1);
  const { id, approvalId } = await plan();
  expect(acme.documents.filter(({ externalKey }) => externalKey === id)).toMatchObject([
    { id: Number(approvalId), title: '홍길동 (개발)', writer: expect.stringMatching(/^acme-/) },
  ]);

  await service.expect(200, 'POST', `/v1/leave-plans/${id}/cancel`);
  await service.work();
  expect(acme.documents.at(-1).state).toBe('RECALLED');
});

test("a refusal keeps the groupware's words", async () => {
  const { id, status } = await (await requestApproval([]))();
  expect(status).toBe('DraftFailed');
  expect(JSON.stringify(await service.get(`/v1/leave-plans/${id}/history`))).toContain('없는 사용자입니다');
});

test('a lost decision is looked up, and a lookup that fails shows its document', async () => {
  const plan = await requestApproval();
  acme.documents.at(-1).state = 'DONE';
  acme.trouble = () => [404];
  await service.reconcile();
  const { approvalId } = await plan();
  expect(await service.failing()).toMatchObject([{ action: 'reconcile', documentId: approvalId }]);
  const asAdmin = { LEAVEBOOK_URL: service.url, LEAVEBOOK_API_KEY: ADMIN_KEY };
  expect(await cli.output('calls', asAdmin)).toMatch(new RegExp(`reconcile +${approvalId} .* 404`));

  acme.trouble = undefined;
  await service.reconcile();
  expect((await plan()).status).toBe('Approved');
});

test('it subscribes, and finds pages of documents whose callbacks were all lost', async () => {
  await service.runLoop('connector-start');
  await service.work(60);
  const lost = [acme.add(await halfDay()), acme.add(await halfDay()), acme.add(await halfDay())];
  for (const seconds of [3600, 1]) await service.work(seconds);
  for (const { id } of lost) expect(await service.planOf(id)).toMatchObject({ status: 'InApproval' });
  expect(acme.isSubscribed).toBe(true);
});

test('check-connection tries it', async () => {
  const sample = file(`docId=${acme.add(await halfDay()).id}\n`, '.txt');
  const command = blocksIn('sh').trim().replace('leavebook ', '').replace('callback.txt', sample);
  const out = await cli.output(command, env());
  expect(out).toMatch(/Acme gave a token.*"startDate":"2027-06-08".*Answer +<result>OK/s);
});
