// What the entries of the edit log are about, where their keys mean nothing to a person.
import { permitKey, type Permit } from '../balances/permit.rules.js';
import type { Sql } from '../base/database/sql.js';
import type { Edit } from '../base/edit-log.js';
import { indexBy } from '../base/lists.js';
import { isUnnamedImport } from '../policies/same-period.rules.js';

type PermitSubject = Pick<
  Permit,
  'employeeId' | 'name' | 'leaveType' | 'origin' | 'validFrom' | 'validTo' | 'policy' | 'imported'
>;

/** Withdrawn ones too. */
async function permitsIn(sql: Sql, edits: Edit[]) {
  const about = edits.filter(({ record }) => record === 'permit');
  if (about.length === 0) return new Map<string, PermitSubject>();
  const permits = await sql.rows<PermitSubject>`
    SELECT "employeeId", name, "leaveType", origin, "validFrom", "validTo", policy, imported FROM permits
    WHERE ("employeeId", name) IN (
      SELECT * FROM unnest(${about.map(({ employeeId }) => employeeId)}::text[], ${about.map(({ key }) => key)}::text[])
    )`;
  return indexBy(permits, permitKey);
}

/** From the log itself, which still knows a webhook that was deleted. */
async function hostsIn(sql: Sql, edits: Edit[]) {
  const ids = edits.filter(({ record }) => record === 'webhook').map(({ key }) => key);
  if (ids.length === 0) return new Map<string, string>();
  const hosts = await sql.rows<{ key: string; host: string }>`
    SELECT key, fields -> 'origin' ->> 'to' AS host FROM edits
    WHERE record = 'webhook' AND key = ANY (${ids}::text[]) AND fields -> 'origin' ->> 'to' IS NOT NULL ORDER BY id`;
  return new Map(hosts.map(({ key, host }) => [key, host]));
}

function shown(permit: PermitSubject) {
  const { employeeId, name, imported, ...facts } = permit;
  return { ...facts, isNamed: permit.origin === 'manual' && !isUnnamedImport(permit) };
}

export async function withSubjects(sql: Sql, edits: Edit[]) {
  const permits = await permitsIn(sql, edits);
  const hosts = await hostsIn(sql, edits);
  return edits.map((edit) => {
    const { record, key, employeeId } = edit;
    const permit = record === 'permit' && employeeId ? permits.get(permitKey({ employeeId, name: key })) : undefined;
    return { ...edit, permit: permit && shown(permit), host: record === 'webhook' ? hosts.get(key) : undefined };
  });
}
