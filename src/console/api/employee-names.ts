// The names of employees, for answers that give only their ids.
import { api, credential } from './client.js';
import { useLoad } from './hooks.js';
import { unless } from './problem.js';

const KEPT_MS = 60_000;

/** A list shows the same few employees on many rows, and again at each refresh. */
const names = new Map<string, Promise<string | null>>();
credential.listeners.add(() => names.clear());

function readName(employeeId: string): Promise<string | null> {
  const known = names.get(employeeId);
  if (known) return known;
  const name = api.get('/v1/employees/{employeeId}', { employeeId }).then((employee) => employee.name);
  const forget = () => names.delete(employeeId);
  names.set(employeeId, name);
  name.then(() => setTimeout(forget, KEPT_MS), forget);
  return name;
}

/** Gives the way to look one up. A name is unknown while it loads, and if the caller may not see that employee. */
export function useEmployeeNames(employeeIds: (string | null)[]) {
  const ids = [...new Set(employeeIds)].filter((id) => id !== null);
  const { data } = useLoad(JSON.stringify(ids), () =>
    Promise.all(ids.map((id) => readName(id).catch(unless('not-found', 'forbidden')))),
  );
  return (employeeId: string) => data?.[ids.indexOf(employeeId)];
}
