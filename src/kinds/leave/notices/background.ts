import type { Parts } from '../../../approvals/context.js';
import type { Background } from '../../../jobs/background.js';

export const noticeWork: (parts: Parts) => Background = () => ({});
