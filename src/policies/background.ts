import type { Parts } from '../context.js';
import type { Background } from '../jobs/background.js';
import { deriveCompensation } from '../kinds/overtime/compensation.js';
import { attendanceJob, deriveJob } from './attendance-jobs.js';
import { accrualLoop } from './runs.js';

export const accrualWork = (parts: Parts): Background => ({
  loops: [accrualLoop(parts)],
  jobs: [attendanceJob(parts), deriveJob(parts, deriveCompensation)],
});
