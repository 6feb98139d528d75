// A service and its approval service, on a clock that only the test moves.
import { dueJobs } from '../../src/jobs/jobs.js';
import { ApprovalPeer } from '../support/approval-peer.js';
import { eventually } from '../support/eventually.js';
import { TestService } from '../support/service.js';

export function useSaga(env: Record<string, string> = {}) {
  const peer = new ApprovalPeer();
  const service = new TestService();
  service.now = new Date();
  const pass = (seconds: number) => (service.now = new Date(service.now.getTime() + seconds * 1000));

  beforeAll(async () => {
    await peer.open();
    await service.open({ ...peer.env, APPROVAL_TIMEOUT_MS: '60000', ...env });
  });
  beforeEach(async () => {
    peer.reset();
    pass(10);
    for (const plan of await service.list('/v1/leave-plans?status=InApproval'))
      await service.decide(plan.approvalId, 'Rejected');
    await service.app.database.sql.run`DELETE FROM jobs`;
  });
  afterAll(async () => {
    peer.close();
    await service.close();
  });

  const pathOf = (plan) => `/v1/leave-plans/${plan.id}`;
  return {
    peer,
    service,
    pass,
    draft: (more = {}) => service.plan({ requestApproval: true, ...more }),
    read: (plan) => service.get(pathOf(plan)),
    history: (plan) => service.list(`${pathOf(plan)}/history`),
    cancel: (plan, body = {}) => service.expect(200, 'POST', `${pathOf(plan)}/cancel`, body),
    owed: (query = '') => service.list(`/v1/approval-calls${query}`),
    /** Lets time pass, then makes the calls that are due. */
    work(seconds = 0) {
      pass(seconds);
      return service.runLoop('approval-calls');
    },
    reached: (count: number) => eventually(() => expect(peer.calls).toHaveLength(count)),
    /** As if the running workers had been paused for too long. They hear of no new job, and can renew no lease. */
    expireLeases() {
      dueJobs.removeAllListeners('due');
      return service.app.database.sql.run`UPDATE jobs SET "leaseUntil" = NULL, "leaseHolder" = NULL`;
    },
  };
}
