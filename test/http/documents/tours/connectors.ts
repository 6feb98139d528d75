import { NIL } from 'uuid';
import type { DescribedApi } from '../described-api.js';

export default async function attempts(api: DescribedApi) {
  await api.ok('post /v1/approval-calls/{id}/attempt', { id: NIL });
}
