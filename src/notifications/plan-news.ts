// What chat and mail need to know of a plan's event, beyond what the event says.
import type { Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { indexBy } from '../base/lists.js';
import type { Cause } from '../base/sentences/history.js';
import type { CloudEvent } from '../messaging/outbox.js';
import type { PlanStatus } from '../plans/plan.js';

/** The fields that the event of every kind of plan has. */
interface PlanData {
  employeeId: string;
  status: PlanStatus;
  previousStatus: PlanStatus | null;
  version: number;
  replacedBy: string | null;
}

export interface PlanNews {
  event: CloudEvent & { data: PlanData };
  /** The event has it only as a sentence. */
  cause: Cause;
  /** For leave that was counted again or lost dates: the dates that it took before. */
  datesBefore: IsoDate[] | null;
}

const isAboutPlan = (event: CloudEvent): event is PlanNews['event'] => 'previousStatus' in event.data;

/** The events about plans, in order, with their causes. An import is no news, and nor is a plan that has been erased. */
export async function readPlanNews(sql: Sql, events: CloudEvent[]): Promise<PlanNews[]> {
  const aboutPlans = events.filter(isAboutPlan);
  if (aboutPlans.length === 0) return [];
  const lines = await sql.rows<{ index: number } & Omit<PlanNews, 'event'>>`
    SELECT place::int - 1 AS index, cause, jsonb_path_query_array("detailsBefore", '$.days[*].date') AS "datesBefore" FROM unnest(
      ${aboutPlans.map(({ subject }) => subject)}::uuid[], ${aboutPlans.map(({ data }) => data.version)}::int[]
    ) WITH ORDINALITY wanted ("planId", version, place) JOIN plan_history USING ("planId", version)`;
  const byIndex = indexBy(lines, ({ index }) => index);
  return aboutPlans.flatMap((event, index) => {
    const line = byIndex.get(index);
    return line && !line.cause.imported ? [{ event, cause: line.cause, datesBefore: line.datesBefore }] : [];
  });
}
