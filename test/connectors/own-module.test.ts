// A user's own module, at its worst.
import { KINDS } from '../../src/app.js';
import { loadSettings } from '../../src/base/settings.js';
import { regionNamed } from '../../src/calendar/regions.js';
import { connectApprovalSystem } from '../../src/connectors/connect.js';
import { useFiles, useHooked } from './support.js';

const file = useFiles();
const moduleOf = (source: string) => file(`export default ${source}`, '.mjs');

test.each([
  [{ APPROVAL_CONNECTOR: 'larck' }, 'must be lark, hiworks or the path of a module'],
  [{ APPROVAL_CONNECTOR: 'lark' }, 'APPROVAL_SERVICE_URL is required'],
  [{ APPROVAL_CONNECTOR: moduleOf('{}') }, 'default export is not a function'],
  [{ APPROVAL_CONNECTOR: moduleOf('() => ({ verfy() {} })') }, 'has verfy, which is none of verify'],
  [{ APPROVAL_CONNECTOR: moduleOf('() => new (class { verify() {} })()') }, 'is not a plain object'],
  [{ APPROVAL_CONNECTOR: moduleOf('() => ({ create() {} })') }, 'has create without find'],
  [{ APPROVAL_CONNECTOR: moduleOf('() => ({ openDraft() {} })') }, 'PUBLIC_URL is required'],
  [{ APPROVAL_SIGNING_SECRET: 'unused' }, 'APPROVAL_SIGNING_SECRET needs a `signature`'],
  [{ APPROVAL_MAPPING: file({ signature: 'standard-webhooks' }) }, 'APPROVAL_SIGNING_SECRET is required'],
  [{ APPROVAL_HOOK_SECRET: 'short' }, 'must have 32 characters or more'],
])('a mistake stops the start: %#', async (env, words) => {
  const start = async () => connectApprovalSystem({ settings: loadSettings(env, regionNamed), kinds: KINDS });
  await expect(start()).rejects.toThrow(words);
});

describe('a connector', () => {
  const APPROVAL_CONNECTOR = moduleOf(`({ setting, isSame }) => {
    const act = (step, result) => globalThis.misbehave?.(step) ?? result;
    return {
      verify: ({ headers }) => act('verify', isSame(headers.authorization, setting('MY_TOKEN'))),
      read: ({ fields }) => act('read', { messages: [{ documentId: fields.key, status: 'Approved' }] }),
      create: async ({ reference }) => act('create', { documentId: reference }),
      find: async () => [],
    };
  }`);
  const service = useHooked(() => ({ APPROVAL_CONNECTOR, APPROVAL_TIMEOUT_MS: '1', MY_TOKEN: 'token-of-mine' }));
  const send = ({ approvalId }, authorization = 'token-of-mine') =>
    service.hook({ key: approvalId }, { authorization });
  const misbehave = (at?: string, how?) => (globalThis.misbehave = (step) => (step === at ? how() : undefined));
  afterEach(() => void misbehave());

  const throws = () => {
    throw new Error('token-of-mine is refused at https://office.example/draft?pass=1');
  };
  const MISBEHAVIOURS: [string, () => unknown, string][] = [
    ['throws', throws, '*** is refused at ***'],
    ['hangs', () => new Promise(() => {}), 'The connector did nothing for 1'],
    ['gives nonsense', () => 'nonsense', 'lacks what it must have'],
  ];

  test.each(MISBEHAVIOURS)('that %s on a callback loses none', async (_name, how, words) => {
    const plan = await service.plan();
    const next = await service.plan();
    misbehave('read', how);
    await send(plan).expect(200);
    await service.work();
    expect(await service.failing()).toMatchObject([{ action: 'read', lastError: expect.stringContaining(words) }]);
    expect(await service.traces()).not.toMatch(/token-of-mine|pass=1/);

    misbehave();
    expect((await send(next)).body.outcome).toBe('applied');
    await service.work(1);
    expect((await service.planOf(plan.approvalId)).status).toBe('Approved');
  });

  test.each(MISBEHAVIOURS)('that %s on a creation is asked again', async (_name, how, words) => {
    const plan = await service.plan({ requestApproval: true });
    misbehave('create', how);
    await service.work();
    expect(await service.failing()).toMatchObject([{ action: 'create', lastError: expect.stringContaining(words) }]);
    misbehave();
    await service.work(1);
    expect((await service.planOf(plan.id)).status).toBe('InApproval');
  });

  test('that refuses or cannot check a callback stores nothing', async () => {
    const plan = await service.plan();
    await send(plan, 'another').expect(401);
    misbehave('verify', () => 'yes');
    await send(plan).expect(401);
    misbehave('verify', throws);
    await send(plan).expect(503);
    expect(await service.messagesOf(plan.approvalId)).toEqual([]);
    expect(await service.list(`/v1/approval-calls?failing=true`)).toEqual([]);
    expect(await service.traces()).not.toContain('token-of-mine');
  });
});
