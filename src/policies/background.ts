import type { Parts } from '../context.js';
import type { Background } from '../jobs/background.js';
import { attendanceJob } from './attendance-jobs.js';
import { accrualLoop } from './runs.js';

export const accrualWork = (parts: Parts): Background => ({
  loops: [accrualLoop(parts)],
  jobs: [attendanceJob(parts)],
});
