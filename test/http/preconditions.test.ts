import { expectRefusal, useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

describe('a precondition', () => {
  const put = (path, body, headers) => service.call('PUT', path, body, { headers });
  const ADD = { 'If-None-Match': '*' };
  const asRead = async (path) => ({ 'If-Match': (await service.call('GET', path).expect(200)).headers.etag });

  test('lets one of several add an employee, and only the one who has read the latest change them', async () => {
    const employeeId = unique('E');
    const path = `/v1/employees/${employeeId}`;
    const added = await Promise.all(['A', 'B', 'C'].map((name) => put(path, { name }, ADD)));
    expect(added.map(({ status }) => status).sort()).toEqual([201, 412, 412]);
    expect((await service.get(path)).name).toBe(added.find(({ status }) => status === 201).body.name);

    const headers = await asRead(path);
    await put(`${path}/shifts`, { '2027-03-08': [] }, headers).expect(200);
    await expectRefusal(put(path, { team: 'Late' }, headers), 412, { code: 'stale-version', why: 'changed' });
    await put(path, { team: 'In time' }, { 'If-Match': `W/${(await asRead(path))['If-Match']}` }).expect(200);
    const forReader = await service.call('GET', path, undefined, { key: await service.key('reader') });
    expect(forReader.headers.etag).toBeUndefined();
  });

  test('keeps a holiday from being replaced or removed unseen', async () => {
    const path = '/v1/holidays/KR/2027-05-05';
    await expectRefusal(put(path, { name: 'Ours' }, ADD), 412, { why: 'exists', name: '어린이날' });
    await put(path, { name: 'Ours' }, await asRead(path)).expect(200);
    const headers = await asRead(path);
    await service.call('DELETE', path, undefined, { headers }).expect(200);
    await expectRefusal(service.call('DELETE', path, undefined, { headers }), 412, { why: 'changed' });
    expect(await service.get(path)).toMatchObject({ source: 'public' });
  });

  const terms = { leaveType: 'Annual', steps: [{ afterMonths: 0, days: 2 }] };
  test.each([
    ['leave-types/Guarded', { needsBalance: false }, { confidential: true }],
    ['policies/Guarded', terms, { ...terms, validMonths: 6 }],
    ['new-hires/DE', { from: '2090-01-01' }, { from: '2091-01-01' }],
    ['employees/Guarded/permits/2027', { days: 1, year: 2027 }, { days: 2, year: 2027 }],
    ['teams/Guarded', { maxAway: 1 }, { maxAway: 2 }],
  ])('lets only one of several add %s, or change it as they have read it', async (record, added, changed) => {
    const path = `/v1/${record}`;
    const race = async (body, headers) =>
      (await Promise.all([1, 2, 3].map(() => put(path, body, headers)))).map(({ status }) => status).sort();
    expect(await race(added, ADD)).toEqual([201, 412, 412]);
    const headers = await asRead(path);
    expect(await race(changed, headers)).toEqual([200, 412, 412]);
    await put(path, changed).expect(200);
  });

  test.each(['teams/Guarded', 'new-hires/DE'])('keeps %s from being removed unseen', async (record) => {
    const remove = (headers) => service.call('DELETE', `/v1/${record}`, undefined, { headers });
    await expectRefusal(remove({ 'If-Match': '"earlier"' }), 412, { why: 'changed' });
    await remove(await asRead(`/v1/${record}`)).expect(204);
  });
});
