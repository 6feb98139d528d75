import { readFileSync } from 'node:fs';
import { useService } from '../support/service.js';
import { useCli } from './run.js';

const service = useService();
const cli = useCli(service);

test('--version is the package’s, and a mistyped command or misplaced flag fails', async () => {
  expect(await cli.output('--version')).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  expect(await cli.run('balanec')).toMatchObject({ code: 1, err: expect.stringContaining('Did you mean balance?') });
  await cli.fails('serve --key abc', /serve takes no --key/);
});

test('submit reserves days, and balance shows them with their permit', async () => {
  await service.permit('사번/1?', '연차', { days: 15, year: 2027 }).expect(201);
  expect(await cli.output('submit 사번/1? 2027-03-12 --part pm --dry-run')).toMatch(/dry run.*\nDays +0.5\n/);
  const line = 'submit 사번/1? 2027-03-08 2027-03-11 --skip 2027-03-09,2027-03-10 --days 2 --approval-id D1 --json';
  expect(JSON.parse(await cli.output(line))).toMatchObject({ status: 'InApproval', leaveDays: 2, approvalId: 'D1' });

  expect((await cli.output('balance 사번/1? --on 2027-06-01')).split('\n')).toEqual([
    'TYPE, PERMIT  GRANTED  RESERVED  USED  AVAILABLE  IN HOURS  VALID',
    'Annual             15         2     0         13       104',
    '  연차             15         2     0         13       104  2027-01-01 to 2027-12-31',
    '',
  ]);
});

test('approved leave is changed, or asked to be cancelled, by a second document', async () => {
  const { id, employeeId } = await service.approved(await service.employee(), '2027-03-08', '2027-03-10');
  const change = JSON.parse(
    await cli.output(`submit ${employeeId} 2027-03-09 2027-03-12 --replaces ${id} --approval-id D2 --json`),
  );
  await service.decide('D2', 'Approved');
  expect(await cli.output(`request-cancel ${change.id} 2027-03-12 --approval-id D3`)).toMatch(
    /InApproval.*Cancels +2027-03-12/s,
  );
  await service.decide('D3', 'Approved');
  expect(await service.balance(employeeId)).toMatchObject({ used: 3, reserved: 0 });
});

test('a refusal is one line, and under --json also the problem document', async () => {
  const out = await cli.fails(
    `--json submit ${await service.employee(1)} 2027-03-08 2027-03-09`,
    /insufficient-balance/,
  );
  expect(JSON.parse(out)).toMatchObject({ code: 'insufficient-balance', requested: 2, available: 1 });
});

test('held messages are counted, listed, and settled by id or all at once', async () => {
  const plan = await service.plan();
  await service.decide(plan.approvalId, 'Approved');
  await service.decide(plan.approvalId, 'Rejected');
  for (const documentId of ['X1', 'X2']) await service.decide(documentId, '\x1b[2J\x9b보류');
  const [conflict] = await service.list('/v1/approval-events?outcome=conflict');

  expect(await cli.output('status')).toMatch(/Held messages +0 parked, 1 conflict, 2 invalid/);
  const listed = await cli.output('messages list');
  expect(listed.trimEnd().split('\n')).toHaveLength(4);
  expect(listed).toContain('\\u001b[2J\\u009b보류');
  expect(await cli.output(`messages show ${conflict.id}`)).toContain('"status":"Rejected"');

  await cli.fails('messages show ', /must not be blank/);
  await cli.fails('messages dismiss --outcome= --reason x', /either message ids, or --outcome/);
  const partly = JSON.parse(await cli.fails(`messages apply unknown ${conflict.id} --json`, /1 of 2 failed/));
  expect(partly).toMatchObject({ items: [{ outcome: 'applied' }], failed: [{ id: 'unknown', code: 'not-found' }] });
  expect((await service.get(`/v1/leave-plans/${plan.id}`)).status).toBe('Rejected');

  await cli.fails('messages retry a b c --key wrong', /Stopped after 0 of 3.*unauthenticated/);
  await cli.output('messages dismiss --outcome invalid --reason Tests');
  expect(await service.list('/v1/approval-events?outcome=dismissed')).toHaveLength(2);
});

test('a key is printed alone, listed without its secret, and revoked', async () => {
  const key = (await cli.output('keys create 포털 --role employee --employee E1')).trim();
  expect(await service.get('/v1/me', { key })).toMatchObject({ role: 'employee', employeeId: 'E1' });
  const [, id] = /^(\S+) +포털 +employee +E1 +\S+$/m.exec(await cli.output('keys list'));
  await cli.output(`keys revoke ${id}`);
  expect(await service.list('/v1/api-keys')).toEqual([]);
});

test('audit fails once the books are wrong', async () => {
  const plan = await service.plan();
  expect(await cli.output('audit')).toContain('no problems');
  await service.app.database.sql.run`DELETE FROM bookings WHERE "planId" = ${plan.id}::uuid`;
  expect(await cli.fails('audit', /found problems/)).toContain(plan.id);
});
