import type { TestService } from './service.js';

/** The kinds of the waiting jobs, without the calls to the approval system. */
export async function waitingJobs(service: TestService): Promise<string[]> {
  const jobs = await service.app.database.sql.rows<{ kind: string }>`
    SELECT kind FROM jobs WHERE kind NOT LIKE 'call.%' ORDER BY kind`;
  return jobs.map(({ kind }) => kind);
}

/** Runs the worker until no job is left. The service's clock moves on, so that a job that waits falls due. */
export async function finishJobs(service: TestService) {
  for (let runs = 0; ; runs++) {
    const waiting = await waitingJobs(service);
    if (waiting.length === 0) return;
    if (runs === 10) throw new Error(`These jobs do not end: ${waiting}. ${JSON.stringify(service.logs.at(-1))}`);
    service.now = new Date(service.now.getTime() + 30_000);
    await service.runLoop('follow-ups');
  }
}
