import type { Item } from '../../api/routes.js';

export const failureText = ({ lastError }: Item<'/v1/approval-calls'>) => lastError ?? '';
