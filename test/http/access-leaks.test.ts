// Walks every route that a reader or a team lead can read, with every filter, and looks for what they must not see.
import { allRoutes } from '../../src/http/routes/index.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

const MEMBER = 'E-member';
const LEAD = 'E-lead';
const OUTSIDER = 'E-outsider';
const ALIAS = 'private-alias';
const CONFIDENTIAL = ['Sick', '병가', 'Fertility', '난임치료휴가', 'Counselling'];

/** Each must show in an admin's walk, which proves that the walk reaches it. */
const PRIVATE = {
  'a confidential type': new RegExp(CONFIDENTIAL.join('|')),
  'a reason': /private reason/,
  'an alias': /private-alias|"aliases"/,
  'an e-mail address': /private-address|"email"/,
  reducedHours: /reducedHours/,
  eventDate: /2027-02-11|"eventDate":"/,
  draftUrl: /private-draft/,
  'a policy': /private-policy/,
  attendance: /attend|excluded|absent/i,
};

const reason = 'private reason';
const VALUES = {
  employeeId: [MEMBER, OUTSIDER, ALIAS],
  search: ['alias', 'address'],
  leaveType: [...CONFIDENTIAL, 'Confidential', 'Annual'],
  team: ['Sales', 'Legal'],
  on: ['2027-04-01', '2028-01-02'],
  year: [2027],
  region: ['KR'],
  date: ['2027-05-05'],
  name: ['2027', 'extra', 'Sales', 'Legal'],
  id: [],
};
const confidentialPlans = [];

async function fillTheRecordsOf(employeeId, team, more) {
  const terms = { team, hiredOn: '2025-01-01', accrual: 'kr-hire-date', accrualFrom: '2026-01-01', ...more };
  await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, terms);
  await service.permit(employeeId, 'extra', { days: 3, year: 2027, leaveType: 'Counselling' }).expect(201);
  await service.permit(employeeId, '2027', { days: 3, year: 2027 }).expect(201);
  const adjustments = `/v1/employees/${employeeId}/permits/2027/adjustments`;
  const headers = { 'Idempotency-Key': unique('K') };
  await service.expect(201, 'POST', adjustments, { days: 1, kind: 'correction', reason }, { headers });

  const leave = (leaveType, from, to = from, more = {}) =>
    service.approved(employeeId, from, to, { leaveType, reason, ...more });
  const hidden = [
    await leave('Sick', '2026-03-02', '2026-07-31'),
    await leave('Fertility', '2027-03-08'),
    await leave('Counselling', '2027-03-09'),
  ];
  const asked = { planId: hidden[1].id, reason, approvalId: unique('D') };
  const others = [
    await leave('Paternity', '2027-03-10', '2027-03-10', { eventDate: '2027-02-11' }),
    await service.expect(201, 'POST', '/v1/cancel-requests', asked),
  ];
  await service.decide(asked.approvalId, 'Rejected', { rejectReason: reason });
  const change = { leaveType: 'Counselling', replaces: hidden[2].id };
  hidden.push((await service.submit(employeeId, '2027-03-11', undefined, change).expect(201)).body);
  await service.app.database.sql
    .run`UPDATE plans SET "draftUrl" = 'https://private-draft.example' WHERE status = 'Planned'`;
  confidentialPlans.push(...hidden.map(({ id }) => id));
  VALUES.id.push(...[...hidden, ...others].map(({ id }) => id));
}

beforeAll(async () => {
  service.now = new Date('2027-03-02T00:00:00Z');
  const COUNSELLING = ['PUT', '/v1/leave-types/Counselling'];
  await service.expect(201, ...COUNSELLING, { needsBalance: true, counts: 'working-days' });
  await service.expect(201, 'PUT', `/v1/employees/${LEAD}`, { team: 'Board', leads: ['Sales'] });
  await fillTheRecordsOf(MEMBER, 'Sales', {
    aliases: [ALIAS],
    email: 'private-address@example.com',
    reducedHours: true,
  });
  await fillTheRecordsOf(OUTSIDER, 'Legal', {});
  const policy = { leaveType: 'Counselling', steps: [{ afterMonths: 0, days: 1 }] };
  await service.expect(201, 'PUT', '/v1/policies/private-policy', policy);
  await service.expect(200, 'PUT', `/v1/employees/${MEMBER}/policies/private-policy`, { from: '2027-01-01' });
  // Its events were written while it was not confidential.
  await service.expect(200, ...COUNSELLING, { confidential: true });
  await service.expect(200, 'POST', '/v1/accruals/run', {});
  await service.runLoop('follow-ups');
});

function urlsOf({ path, query }): string[] {
  const [, name] = /\{(\w+)\}/.exec(path) ?? [];
  if (name) return VALUES[name].flatMap((value) => urlsOf({ path: path.replace(`{${name}}`, value), query }));
  const fields = Object.keys(query?.shape ?? {});
  const period = fields.includes('from') ? { from: '2027-03-01', to: '2027-03-31' } : {};
  const filters = fields.flatMap((field) => (VALUES[field] ?? []).map((value) => ({ [field]: value })));
  return [{}, period, ...filters.map((filter) => ({ ...period, ...filter }))].map(
    (parameters) => `${path}?${new URLSearchParams(parameters)}`,
  );
}

async function walk(options) {
  // The list of leave types says which there are, and not who takes them.
  const routes = allRoutes(service.app).filter(
    ({ method, needs, path }) => method === 'get' && needs !== 'nothing' && path !== '/v1/leave-types',
  );
  const answers = [];
  const closed = new Set();
  for (const { url, route } of routes.flatMap((route) => [...new Set(urlsOf(route))].map((url) => ({ url, route })))) {
    // An employee's requests are limited by the minute, so a lead is spared those that are sure to be refused.
    if (/^\/v1\/(trip|overtime)-plans\//.test(url) || closed.has(route)) continue;
    const { status, body, text = '' } = await service.call('GET', url, undefined, options);
    if (body.why === 'role') closed.add(route);
    // This refusal lists the leave types, and says nothing of anyone.
    if (body.code === 'unknown-leave-type') continue;
    expect([url, status === 429 || status >= 500]).toEqual([url, false]);
    // A refusal may repeat what was asked.
    const asked = new RegExp(
      decodeURIComponent(url)
        .split(/[/?&=]/)
        .filter((part) => part.length > 1)
        .join('|'),
      'g',
    );
    answers.push({ url: decodeURIComponent(url), status, text: status < 400 ? text : text.replace(asked, '') });
  }
  return answers;
}

const leaksIn = (answers) =>
  Object.entries(PRIVATE).flatMap(([what, pattern]) =>
    answers.filter(({ text }) => pattern.test(text)).map(({ url }) => ({ what, url })),
  );

test('an admin finds every private fact', async () => {
  expect(new Set(leaksIn(await walk({})).map(({ what }) => what))).toEqual(new Set(Object.keys(PRIVATE)));
});

describe.each([
  ['a reader', () => service.key('reader')],
  ['a team lead', () => service.key('employee', LEAD)],
])('%s', (who, keyOf) => {
  let answers;
  beforeAll(async () => (answers = await walk({ key: await keyOf() })));

  test('finds the plans, and no private fact', () => {
    expect(answers.filter(({ text }) => text.includes('"Confidential"')).length).toBeGreaterThan(3);
    // A lead may see their own.
    const aboutOthers = answers.map(({ url, text }) => ({
      url,
      text: text.replace(/\{"employeeId":"E-lead".*?(?=\{"employeeId"|$)/, ''),
    }));
    expect(leaksIn(aboutOthers)).toEqual([]);
  });

  test('learns nothing by filtering for a confidential type or an alias', () => {
    const guesses = answers.filter(({ url }) => PRIVATE['a confidential type'].test(url) || url.includes('alias'));
    expect(guesses.length).toBeGreaterThan(5);
    const tells = ({ status, text }) => status === 200 && JSON.parse(text).items?.length !== 0;
    expect(guesses.filter(tells).map(({ url }) => url)).toEqual([]);
  });

  test('finds another team only as a reader', () => {
    expect(answers.some(({ text }) => text.includes(OUTSIDER))).toBe(who === 'a reader');
  });
});

test("a team lead can change nothing of a member's, and learns nothing by trying", async () => {
  const as = { key: await service.key('employee', LEAD) };
  const [, approved, , waiting] = confidentialPlans;
  const leave = { employeeId: MEMBER, leaveType: 'Fertility', startDate: '2027-03-08', endDate: '2027-03-08' };
  const refusals = [];
  for (const [path, body] of [
    ['/v1/leave-plans', leave],
    ['/v1/leave-plans/preview', leave],
    ['/v1/leave-plans/preview', { ...leave, employeeId: LEAD, replaces: approved }],
    ['/v1/cancel-requests', { planId: approved }],
    ['/v1/cancel-requests/preview', { planId: approved }],
    [`/v1/leave-plans/${waiting}/cancel`, {}],
    [`/v1/leave-plans/${waiting}/request-approval`, {}],
  ]) {
    const { status, text } = await service.call('POST', path, body, as);
    expect([path, status === 403 || status === 404]).toEqual([path, true]);
    refusals.push({ url: path, text });
  }
  expect(leaksIn(refusals)).toEqual([]);
});

test("a team's calendar feed has no private fact", async () => {
  const { url } = await service.expect(201, 'POST', '/v1/calendar-feeds', { team: 'Sales' });
  const text = await (await fetch(url)).text();
  expect(text).toContain(MEMBER);
  expect(leaksIn([{ url, text }])).toEqual([]);
});
