import { strFromU8, unzipSync } from 'fflate';
import { RIGHTS, rolesThatMay } from '../../../src/http/auth/caller.js';
import { lock } from '../../../src/plans/locks.js';
import { abandonedPayrollRuns, auditPayroll } from '../../../src/year/payroll/audit.js';
import { crowd, failingAtStepOf } from '../../bulk/support.js';
import { rowsOf } from '../../files/support.js';
import { expectRefusal, weekOf } from '../../kinds/leave/support.js';
import { eventually } from '../../support/eventually.js';
import { describeWith, unique } from '../../support/machine.js';
import { usePayroll } from './support.js';

const service = usePayroll();
const sql = () => service.app.database.sql;
const once = () => ({ headers: { 'Idempotency-Key': unique('K') } });
const runIds = async () => (await service.list('/v1/payroll-runs')).map(({ id }) => id);

/** One employee's lines, as "date days hours". */
const given = async (run, employeeId, query = '') =>
  (await service.linesOf(run, `employeeId=${employeeId}&${query}`)).map(
    ({ date, days, hours }) => `${date} ${days} ${hours}`,
  );

test('each day is given once, and one that is cancelled is taken back', async () => {
  const employeeId = await service.employee();
  await service.approved(employeeId, '2026-12-31', undefined, { leaveType: 'Unpaid' });
  const plan = await service.approved(employeeId, '2027-01-28', '2027-02-02');
  await service.submit(employeeId, '2027-01-12').expect(201);
  const january = await service.run('2027-01-31');
  await service.cancel(plan, { dates: ['2027-01-28'] });
  await service.approved(employeeId, '2027-01-11', undefined, { part: 'am' });
  const february = await service.run('2027-02-28');

  expect(await service.linesOf(january, `employeeId=${employeeId}`)).toEqual([
    { employeeId, leaveType: 'Annual', date: '2027-01-28', days: 1, hours: 8 },
    { employeeId, leaveType: 'Annual', date: '2027-01-29', days: 1, hours: 8 },
  ]);
  expect(await given(february, employeeId)).toEqual([
    '2027-01-11 0.5 4',
    '2027-01-28 -1 -8',
    '2027-02-01 1 8',
    '2027-02-02 1 8',
  ]);
  expect(await given(february, employeeId, 'negative=true')).toEqual(['2027-01-28 -1 -8']);
  expect(february).toMatchObject({ from: '2027-01-01', through: '2027-02-28', by: { name: 'admin key' } });
  expect(february.totals).toEqual([{ leaveType: 'Annual', lines: 4, negativeLines: 1, days: 1.5, hours: 12 }]);
  expect(await service.get(`/v1/payroll-runs/${february.id}`)).toEqual(february);

  const repeat = await service.run('2027-02-28');
  expect([repeat.totals, await service.linesOf(repeat)]).toEqual([[], []]);
  expect(await runIds()).toEqual([repeat.id, february.id, january.id]);
});

test('a recount or another type gives the difference', async () => {
  const employeeId = await service.employee();
  await service.approved(employeeId, '2027-04-06', '2027-04-08');
  const changed = await service.approved(employeeId, '2027-04-02');
  await service.run('2027-04-30');
  await service.approved(employeeId, '2027-04-02', undefined, { leaveType: 'Sick', replaces: changed.id });
  await service.expect(200, 'PUT', '/v1/holidays/KR/2027-04-06', { name: 'Half', part: 'pm' });
  await service.update(employeeId, { workWeek: weekOf(['09:00-15:00']), workWeekSince: '2027-04-08' }).expect(200);
  const run = await service.run('2027-04-30');
  expect(await given(run, employeeId)).toEqual([
    '2027-04-02 -1 -8',
    '2027-04-02 1 8',
    '2027-04-06 -0.5 -4',
    '2027-04-08 0 -2',
  ]);
  expect(await given(run, employeeId, 'negative=false')).toEqual(['2027-04-02 1 8']);
});

test('hours that are no round figure still add up', async () => {
  const employeeId = await service.hire({ workWeek: weekOf(['09:00-16:20']) });
  await service.approved(employeeId, '2027-03-08', '2027-03-10', { leaveType: 'Unpaid' });
  const lines = await given(await service.run('2027-03-31'), employeeId);
  expect(lines).toEqual(['2027-03-08 1 7.33', '2027-03-09 1 7.34', '2027-03-10 1 7.33']);
});

test('a run that ends more than three years ahead is refused, and binds no later one', async () => {
  service.setToday('2027-01-31');
  for (const dryRun of [false, true])
    await expectRefusal(service.post({ through: '2030-02-01', dryRun }), 400, {
      errors: [{ path: 'through', code: 'too-late', date: '2030-01-31' }],
    });
  await service.post({ through: '2030-01-31', dryRun: true }).expect(200);
  await service.run('2027-01-31');
});

test('the first run needs `from`, a later one ignores it, and none ends before an earlier one', async () => {
  await expectRefusal(service.post({ from: null, through: '2027-01-31' }), 400, { errors: [{ path: 'from' }] });
  await expectRefusal(service.post({ through: '2026-12-31' }), 400, { errors: [{ path: 'through' }] });
  await service.run('2027-01-31');
  for (const dryRun of [false, true])
    await expectRefusal(service.post({ through: '2027-01-30', dryRun }), 409, {
      code: 'wrong-status',
      through: '2027-01-31',
    });
  expect((await service.post({ from: '2027-06-01', through: '2027-02-28' }).expect(201)).body.from).toBe('2027-01-01');
  expect(await runIds()).toHaveLength(2);
  for (const path of ['x', 'x/lines', `${crypto.randomUUID()}/lines.csv`])
    await service.expect(404, 'GET', `/v1/payroll-runs/${path}`);
});

test('a dry run shows what the run then gives, and uses up neither the days nor its key', async () => {
  const employeeId = await service.employee();
  const plan = await service.approved(employeeId, '2027-01-29');
  await service.run('2027-01-31');
  await service.cancel(plan);
  await service.approved(employeeId, '2027-01-04');
  const key = once();
  const { body: preview } = await service.post({ through: '2027-06-30', dryRun: true }, key).expect(200);
  expect([preview.id, preview.lines[0]]).toMatchObject([null, { employeeId, days: -1 }]);

  const { body: run } = await service.post({ through: '2027-06-30' }, key).expect(201);
  expect(run.totals).toEqual(preview.totals);
  expect(new Set(await service.linesOf(run))).toEqual(new Set(preview.lines));
  expect((await service.post({ through: '2027-06-30' }, key).expect(201)).body).toEqual(run);
  expect(await runIds()).toHaveLength(2);
});

test('the lines come page by page, and as files with the names and teams of that time', async () => {
  const employeeId = await service.hire({ name: '=샘플', team: '개발' });
  await service.approved(employeeId, '2027-01-04', '2027-01-05', { leaveType: 'Sick', reason: 'Surgery' });
  const run = await service.run('2027-01-05');
  await service.update(employeeId, { team: '영업' }).expect(200);
  const path = `/v1/payroll-runs/${run.id}/lines`;
  const key = await service.key('service');

  const paged = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await service.get(`${path}?limit=1&cursor=${cursor}`, { key });
    paged.push(...page.items);
    cursor = page.next;
  }
  expect(paged).toEqual(await service.linesOf(run));
  await service.expect(400, 'GET', `${path}?cursor=${Buffer.from('["a\\nb\\nc"]').toString('base64url')}`);

  const file = async (ending) =>
    (
      await service
        .call('GET', path + ending, undefined, { key })
        .responseType('blob')
        .expect(200)
    ).body;
  const rows = rowsOf(await file('.csv?headers=ko'));
  expect(rows).toHaveLength(paged.length);
  expect(rows).toContainEqual({
    사번: employeeId,
    이름: "'=샘플",
    부서: '개발',
    휴가종류: 'Sick',
    날짜: '2027-01-05',
    일수: '1',
    시간: '8',
  });
  expect(strFromU8(unzipSync(await file('.xlsx'))['xl/worksheets/sheet1.xml'])).toContain('개발');
});

test("whoever may read payroll may see everyone's confidential types, which a run does not hide", () => {
  for (const role of rolesThatMay('read-payroll')) expect([role, RIGHTS[role].seesPrivate]).toEqual([role, 'all']);
});

test("a run never changes, but erasure removes a person's lines and makes no negative ones", async () => {
  const employeeId = await service.employee();
  await service.approved(employeeId, '2027-01-04');
  const run = await service.run('2027-01-31');
  const before = await service.linesOf(run);
  await expect(sql().run`UPDATE payroll_lines SET units = 0`).rejects.toThrow('append-only');
  await expect(sql().run`UPDATE payroll_runs SET through = '2027-01-30'`).rejects.toThrow('append-only');

  await service.update(employeeId, { lastWorkingDay: '2027-01-31' }).expect(200);
  service.setToday('2027-02-01');
  await service.expect(204, 'DELETE', `/v1/employees/${employeeId}`);
  expect(before).toContainEqual(expect.objectContaining({ employeeId }));
  expect(await service.linesOf(run)).toEqual(before.filter((line) => line.employeeId !== employeeId));
  expect(await service.linesOf(await service.run('2027-01-31'))).toEqual([]);
});

describe('a run of several steps', () => {
  const date = '2027-01-06';
  let ids;
  beforeAll(async () => {
    ids = await crowd(service);
    await service.expect(200, 'POST', '/v1/company-days', { date, employeeIds: ids });
  });
  const ofCrowd = async (run) =>
    (await service.linesOf(run)).filter((line) => line.date === date).map(({ employeeId }) => employeeId);
  const cutShort = (options?) =>
    failingAtStepOf(service, ids.at(-1), () => service.post({ through: date }, options).expect(503));

  test('is not shown while it is half made, and a worker finishes it', async () => {
    const key = once();
    await cutShort(key);
    const { id } = await sql().prisma.payrollRun.findFirst();
    expect(await sql().prisma.payrollLine.count()).toBeGreaterThan(0);
    expect(await runIds()).toEqual([]);
    for (const part of ['', '/lines', '/lines.csv']) await service.expect(404, 'GET', `/v1/payroll-runs/${id}${part}`);
    expect([await abandonedPayrollRuns(sql()), await auditPayroll(sql(), ids)]).toEqual([[], []]);

    await service.runLoop('follow-ups');
    expect(await runIds()).toEqual([id]);
    expect(await ofCrowd({ id })).toEqual(ids);
    expect((await service.post({ through: date }, key).expect(201)).body.id).toBe(id);
  });

  test('is finished before the next begins, which has what changed behind it', async () => {
    await cutShort();
    const late = await service.approved(ids[0], '2027-01-05');
    const next = await service.run(date);
    const [, id] = await runIds();
    expect(await ofCrowd({ id })).toEqual(ids);
    expect(await service.linesOf(next)).toMatchObject([{ employeeId: ids[0], date: '2027-01-05', days: 1 }]);
    await service.cancel(late);
  });

  test('gives each day once when three are asked for at once', async () => {
    const runs = await Promise.all([1, 2, 3].map(() => service.run(date)));
    expect((await Promise.all(runs.map(ofCrowd))).flat()).toEqual(ids);
    expect(await runIds()).toHaveLength(3);
  });

  describeWith(['postgres'], 'that is waiting', () => {
    test('holds up no submission or cancel of those whom it has passed', async () => {
      const plan = await service.approved(ids[0], '2027-01-04');
      let first;
      await service.app.database.transaction(async (tx) => {
        await lock(tx, { employees: [ids.at(-1)] });
        first = service.run(date);
        await eventually(async () =>
          expect(await sql().prisma.payrollState.count({ where: { employeeId: ids[0] } })).toBe(1),
        );
        await service.cancel(plan);
        await service.approved(ids[0], '2027-01-05');
      });
      expect(await given(await first, ids[0])).toEqual(['2027-01-04 1 8', `${date} 1 8`]);
      expect(await given(await service.run(date), ids[0])).toEqual(['2027-01-04 -1 -8', '2027-01-05 1 8']);
    });
  });
});

describe('the audit', () => {
  let employeeId, plan, where;
  const problems = () => service.app.database.snapshot((snapshot) => auditPayroll(snapshot, [employeeId]));
  beforeEach(async () => {
    employeeId = await service.employee();
    plan = await service.approved(employeeId, '2027-06-07', '2027-06-08');
    await service.approved(employeeId, '2027-06-14', '2027-06-20', { leaveType: 'Parental' });
    await service.run('2027-06-30');
    where = { employeeId, date: new Date('2027-06-07') };
  });

  test('passes over what has changed since the last run', async () => {
    expect(await problems()).toEqual([]);
    await service.addHoliday('2027-06-15').expect(200);
    expect(await problems()).toEqual([]);
    await service.cancel(plan);
    expect(await problems()).toEqual([]);
  });

  test.each([
    ['lost', (lines) => lines.deleteMany({ where }), '1 days and 8 hours'],
    ['doubled', (lines) => lines.updateMany({ where, data: { units: 20_000 } }), '-1 days and 0 hours'],
    ['without its hours', (lines) => lines.updateMany({ where, data: { worth: 0 } }), '0 days and 8 hours'],
  ])('finds a line that is %s, even after leave beyond the run was booked', async (_title, damage, amount) => {
    await service.approved(employeeId, '2027-07-05');
    await service.tamper((prisma) => damage(prisma.payrollLine));
    expect(await problems()).toEqual([
      `Payroll runs differ by ${amount} from the approved Annual of ${employeeId} on 2027-06-07`,
    ]);
  });

  test('finds more taken back than was given, whatever has changed', async () => {
    await service.cancel(plan);
    await service.tamper((prisma) => prisma.payrollLine.updateMany({ where, data: { units: -5000 } }));
    expect(await problems()).toEqual([expect.stringContaining('took back more than they gave')]);
  });

  test('of the whole service finds a half-made run that has lost its job, and a lost line', async () => {
    await service.expectSoundBooks();
    await service.tamper((prisma) => prisma.payrollLine.deleteMany({ where }));
    await service.tamper((prisma) => prisma.payrollRun.updateMany({ data: { finished: false } }));
    expect((await service.get('/v1/audit')).problems).toEqual([
      expect.stringContaining('has no job'),
      expect.stringContaining('differ by 1 days'),
    ]);
  });
});
