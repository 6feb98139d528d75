import type { Parts } from '../../../approvals/context.js';

/** Runs after the migrations, before the first request. */
export const setUpLeaveTypes: (parts: Parts) => Promise<void> = () => Promise.resolve();
