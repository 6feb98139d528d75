import type { Parts } from '../../../approvals/context.js';
import type { Background } from '../../../jobs/background.js';
import { accrualLoop } from './accrual.js';

export const accrualWork: (parts: Parts) => Background = (parts) => ({ loops: [accrualLoop(parts)] });
