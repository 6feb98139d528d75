import { activityInfo } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';

export const leavebookActivities = ({ url, key }) => ({
  async submitLeave(request) {
    const { workflowExecution, activityId } = activityInfo();
    const response = await fetch(new URL('/v1/leave-plans', url), {
      method: 'POST',
      headers: {
        authorization: `Bearer ${key}`,
        'content-type': 'application/json',
        // The same for every attempt of this activity, and for no other.
        'idempotency-key': `${workflowExecution.runId}/${activityId}`,
      },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(15_000),
    });
    const answer = await response.json();
    // Only the id: Temporal keeps every result in its history, and a plan holds its reason.
    if (response.ok) return answer.id;
    const refused = response.status < 500 && response.status !== 429;
    throw ApplicationFailure.create({ type: answer.code, message: answer.detail, nonRetryable: refused });
  },
});
