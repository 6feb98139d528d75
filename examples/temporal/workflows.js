import { proxyActivities } from '@temporalio/workflow';

const { submitLeave } = proxyActivities({ startToCloseTimeout: '20 seconds', retry: { maximumInterval: '1 minute' } });

/** Gives the plan's id. */
export async function requestLeave(request) {
  return submitLeave(request);
}
