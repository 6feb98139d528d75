import { freshDatabase, temporaryFolder } from '../support/machine.js';
import { ServeProcess } from '../support/serve-process.js';

let database, cwd, server;
beforeAll(async () => {
  [database, cwd] = [await freshDatabase(), temporaryFolder()];
});
afterEach(() => server.stop());
afterAll(async () => {
  await database.remove();
  cwd.remove();
});

// Cairo's clocks skipped the midnight that began 25 April 2025, a holiday there.
test.each(['America/Los_Angeles', 'Pacific/Kiritimati', 'Africa/Cairo'])(
  'a process in %s counts the same dates',
  async (TZ) => {
    server = new ServeProcess({ ...database.env, TZ }, cwd.folder);
    await server.start();
    async function counted(region, startDate, endDate) {
      const employeeId = await server.employee();
      await server.expect(200, 'PUT', `/v1/employees/${employeeId}`, { region });
      const { body } = await server.submit(employeeId, startDate, endDate, { leaveType: 'Unpaid' }).expect(201);
      return body.days.map(({ date }) => date);
    }
    expect(await counted('KR', '2026-12-31', '2027-01-04')).toEqual(['2026-12-31', '2027-01-04']);
    expect(await counted('EG', '2025-04-24', '2025-04-28')).toEqual(['2025-04-24', '2025-04-28']);
    expect(await counted('CN', '2027-09-14', '2027-09-16')).toEqual(['2027-09-14', '2027-09-16']);
  },
);
