import { jest } from '@jest/globals';
import pg from 'pg';
import { TwoInstances } from '../../faults/simulation/pairs/two-instances.js';
import type { Api } from '../../support/api.js';
import { describeWith, unique } from '../../support/machine.js';
import { useService } from '../../support/service.js';

const DAY = '2027-03-08';
const CLOSING = { from: '2027-12-20', to: '2027-12-31', name: 'Closing' };

async function teamOf(api: Api, size: number, rules?) {
  const team = unique('T');
  if (rules) await api.expect(201, 'PUT', `/v1/teams/${team}`, rules);
  const members = await Promise.all(Array.from({ length: size }, () => api.employee()));
  await Promise.all(members.map((id) => api.expect(200, 'PUT', `/v1/employees/${id}`, { team })));
  return { team, members };
}

const resultOf = ({ body, status }) => body.rule ?? status;

describe("a team's rules", () => {
  const service = useService();
  const ask = async (...given: Parameters<Api['submit']>) => resultOf(await service.submit(...given));

  test('a whole team cannot be away, though all ask at once', async () => {
    const { members } = await teamOf(service, 6, { maxAway: 2 });
    const results = await Promise.all(members.map((id) => ask(id, DAY)));
    expect(results.sort()).toEqual([201, 201, 'maxAway', 'maxAway', 'maxAway', 'maxAway']);
  });

  test('maxAway counts people and not plans, and only their live days of leave', async () => {
    const [a, b, c, d] = (await teamOf(service, 4, { maxAway: 2 })).members;
    const trip = { employeeId: d, startDate: DAY, endDate: DAY, destination: 'Busan' };
    await service.expect(201, 'POST', '/v1/trip-plans', trip);
    for (const part of ['am', 'pm']) expect(await ask(a, DAY, DAY, { part })).toBe(201);
    const { body: morning } = await service.submit(b, DAY, DAY, { part: 'am' }).expect(201);
    expect(await ask(c, DAY)).toBe('maxAway');
    const { body: afternoon } = await service.submit(b, DAY, DAY, { part: 'pm' }).expect(201);

    for (const { id } of [morning, afternoon]) await service.expect(200, 'POST', `/v1/leave-plans/${id}/cancel`, {});
    expect(await ask(b, '2027-03-05', '2027-03-09', { skipDates: [DAY] })).toBe(201);
    expect(await ask(c, DAY)).toBe(201);
  });

  test('sick leave is never refused, and a refusal for it names only dates, as for any other leave', async () => {
    const { team, members } = await teamOf(service, 3, { maxAway: 1, blackouts: [CLOSING] });
    const [a, b, c] = members;
    const sick = { leaveType: 'Sick' };
    await service.approved(a, DAY);
    expect([await ask(b, DAY, '2027-03-09', sick), await ask(b, CLOSING.from, undefined, sick)]).toEqual([201, 201]);

    const { body } = await service.submit(c, '2027-03-05', '2027-03-10').expect(422);
    expect(body).toMatchObject({ rule: 'maxAway', team, maxAway: 1, dates: [DAY, '2027-03-09'] });
    expect(body.detail).toContain('2027-03-08, 2027-03-09');
    expect(JSON.stringify(body)).not.toMatch(new RegExp(`${a}|${b}|Sick`));
  });

  test('a blackout refuses any of its days, and HR can pass both rules', async () => {
    const [a] = (await teamOf(service, 1, { maxAway: 0, blackouts: [CLOSING] })).members;
    const { body } = await service.submit(a, '2027-12-17', '2027-12-20').expect(422);
    expect(body).toMatchObject({ rule: 'blackouts', date: '2027-12-20', blackout: CLOSING });
    expect(body.detail).toContain('from 2027-12-20 to 2027-12-31 (Closing)');
    expect(await ask(a, '2027-12-17', '2027-12-20', { override: true })).toBe(201);
  });

  test('a change keeps the days that it had, and holds its new ones while it waits', async () => {
    const { team, members } = await teamOf(service, 2);
    const [a, b] = members;
    const { id: replaces } = await service.approved(a, DAY);
    await service.approved(b, DAY, '2027-03-09');
    await service.expect(201, 'PUT', `/v1/teams/${team}`, { maxAway: 1, blackouts: [{ from: DAY, to: DAY }] });
    expect(await ask(a, DAY, '2027-03-09', { replaces })).toBe('maxAway');
    expect(await ask(a, '2027-03-05', DAY, { replaces })).toBe(201);
    expect(await ask(b, '2027-03-05')).toBe('maxAway');
  });

  test('are kept where a PUT leaves them out, listed, logged and removed', async () => {
    const name = unique('T');
    const path = `/v1/teams/${name}`;
    await service.expect(201, 'PUT', path, { maxAway: 2 });
    const team = { name, maxAway: 2, blackouts: [CLOSING] };
    expect(await service.expect(200, 'PUT', path, { blackouts: [CLOSING] })).toEqual(team);
    expect(await service.list('/v1/teams')).toContainEqual(team);
    expect(await service.expect(200, 'PUT', path, { maxAway: null })).toEqual({ ...team, maxAway: null });
    const backwards = await service.expect(400, 'PUT', path, { blackouts: [{ from: CLOSING.to, to: CLOSING.from }] });
    expect(backwards.errors).toMatchObject([{ path: 'blackouts.0.to' }]);

    await service.expect(204, 'DELETE', path);
    await service.expect(404, 'GET', path);
    const edits = (await service.list('/v1/edits?record=team')).filter(({ key }) => key === name);
    expect(edits.map(({ action, fields }) => [action, fields])).toEqual([
      ['added', { maxAway: { from: null, to: 2 } }],
      ['changed', { blackouts: { from: [], to: [CLOSING] } }],
      ['changed', { maxAway: { from: 2, to: null } }],
      ['removed', { blackouts: { from: [CLOSING], to: null } }],
    ]);
  });

  test("an employee reads their own team's, and no other's", async () => {
    const { team, members } = await teamOf(service, 1);
    const other = await teamOf(service, 1, { maxAway: 1 });
    const key = await service.key('employee', members[0]);
    expect(await service.get(`/v1/teams/${team}`, { key })).toEqual({ name: team, maxAway: null, blackouts: [] });
    await service.expect(404, 'GET', `/v1/teams/${other.team}`, undefined, { key });
  });
});

describeWith(['postgres'], 'on two processes', () => {
  const pair = new TwoInstances();
  const { first, second } = pair;
  beforeAll(() => pair.open(new Date('2027-01-04T12:00:00+09:00')));
  afterAll(() => pair.close());

  /** Runs `meanwhile` while the first process is about to commit `held`. */
  async function overlapping(held, meanwhile) {
    const { holding } = pair.watchCommits(1);
    const earlier = held().then(resultOf);
    const wire = await holding;
    const later = meanwhile().then(resultOf);
    await pair.untilDoneOrBlocked(later);
    wire.release();
    return Promise.all([earlier, later]);
  }

  test('the last place goes to one', async () => {
    const [a, b] = (await teamOf(second, 2, { maxAway: 1 })).members;
    expect(
      await overlapping(
        () => first.submit(a, DAY),
        () => second.submit(b, DAY),
      ),
    ).toEqual([201, 'maxAway']);
  });

  test('a limit that is set meanwhile counts the submission that did not see it', async () => {
    const { team, members } = await teamOf(second, 2);
    const [a, b] = members;
    const limitThenAsk = () =>
      second.call('PUT', `/v1/teams/${team}`, { maxAway: 1 }).then(() => second.submit(b, DAY));
    expect(await overlapping(() => first.submit(a, DAY), limitThenAsk)).toEqual([201, 'maxAway']);
  });

  test('someone who is joining the team is bound by it', async () => {
    const { team, members } = await teamOf(second, 1, { maxAway: 1 });
    await second.submit(members[0], DAY).expect(201);
    const joiner = await second.employee();
    const join = () => first.call('PUT', `/v1/employees/${joiner}`, { team });
    expect(await overlapping(join, () => second.submit(joiner, DAY))).toEqual([200, 'maxAway']);
  });

  test('only a limit costs a submission more round trips: its lock, and one read', async () => {
    async function roundTripsOf(employeeId) {
      const query = jest.spyOn(pg.Client.prototype, 'query');
      await second.submit(employeeId, DAY).expect(201);
      const { length } = query.mock.calls;
      query.mockRestore();
      return length;
    }
    const usual = await roundTripsOf(await second.employee());
    const more = [];
    for (const rules of [undefined, { blackouts: [CLOSING] }, { maxAway: 1 }])
      more.push((await roundTripsOf((await teamOf(second, 1, rules)).members[0])) - usual);
    expect(more).toEqual([0, 0, 2]);
  });

  test('a type is either deleted or granted', async () => {
    const employeeId = await second.employee();
    const grant = (api, leaveType) => () => api.permit(employeeId, leaveType, { days: 1, year: 2027, leaveType });
    const remove = (api, leaveType) => () => api.call('DELETE', `/v1/leave-types/${leaveType}`);
    for (const name of ['A', 'B']) await second.expect(201, 'PUT', `/v1/leave-types/${name}`, { needsBalance: true });
    expect(await overlapping(grant(first, 'A'), remove(second, 'A'))).toEqual([201, 409]);
    expect(await overlapping(remove(first, 'B'), grant(second, 'B'))).toEqual([204, 422]);
  });
});
