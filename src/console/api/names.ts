// A list shows the same few employees on many rows, and again at each refresh.
import { api, credential } from './client.js';

const KEPT_MS = 60_000;

const names = new Map<string, Promise<string | null>>();
credential.listeners.add(() => names.clear());

export function employeeNameOf(employeeId: string): Promise<string | null> {
  const known = names.get(employeeId);
  if (known) return known;
  const name = api.get('/v1/employees/{employeeId}', { employeeId }).then((employee) => employee.name);
  const forget = () => names.delete(employeeId);
  names.set(employeeId, name);
  name.then(() => setTimeout(forget, KEPT_MS), forget);
  return name;
}
