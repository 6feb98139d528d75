import type { Parts } from '../../context.js';
import type { Background } from '../../jobs/background.js';
import { compensationJob } from './compensation.js';

export const overtimeWork = (parts: Parts): Background => ({ jobs: [compensationJob(parts)] });
