// The server decides what a caller may do. These only hide what it would refuse.
import type { Me } from './api/types.js';
import { me } from './session.js';

export const may = (permission: Me['may'][number]) => me().may.includes(permission);

/** Staff see everyone, and a team lead their teams. */
export const seesOthers = () => may('read-all') || me().leads.length > 0;
