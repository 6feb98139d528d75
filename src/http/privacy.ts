// What a caller may not see is marked in an answer's schema, and taken out here for every route.
// Marks are on fields, so that they outlast `extend` and `pick`.
import { z } from 'zod';
import { confidentialTypeNames } from '../balances/leave-types.js';
import { CONFIDENTIAL } from '../balances/leave.rules.js';
import type { Sql } from '../base/database/sql.js';
import { isObject } from '../base/json.js';
import { Problem } from '../base/problem.js';
import type { Scope } from '../people/employees.js';
import { seesPrivate, type Caller } from './auth/caller.js';

/** What a rule gives to leave the whole item out of its list. */
export const HIDE_ITEM = Symbol('hide item');

/** Gives a field as others see it. Undefined leaves the field out. */
type Rule<Value> = (
  value: Value,
  around: { object: Record<string, unknown>; confidentialTypes: Set<string> },
) => Value | undefined | typeof HIDE_ITEM;

const rules = z.registry<{ rule: Rule<never> }>();

/** Marks a field that changes for those who may not see the private fields of the employee whom it is about. */
export function forOthers<Field extends z.ZodType>(field: Field, rule: Rule<z.input<Field>>): Field {
  const marked = field.clone();
  rules.add(marked, { rule: rule as never });
  return marked;
}

export const privateField = <Field extends z.ZodType>(field: Field) => forOthers(field.optional(), () => undefined);

/** Free text can be medical. */
export const privateText = privateField(z.string().nullable());

/** A leave type that others see as `Confidential`, if it is. */
export const concealedType = forOthers(z.string(), (name, { confidentialTypes }) =>
  confidentialTypes.has(name) ? CONFIDENTIAL : name,
);

/** A leave type whose whole item is hidden from others, if it is confidential. */
export const hidingType = forOthers(z.string(), (name, { confidentialTypes }) =>
  confidentialTypes.has(name) ? HIDE_ITEM : name,
);

interface Viewer {
  caller: Caller;
  confidentialTypes: Set<string>;
}

/** `employeeId` is whom the value is about, unless it names someone itself. Of nobody, nothing private is shown. */
type Mask = (value: unknown, viewer: Viewer, employeeId: string | undefined) => unknown;

function ruleOf(field: z.core.$ZodType): Rule<unknown> | undefined {
  const { def } = (field as z.core.$ZodTypes)._zod;
  const rule = rules.get(field)?.rule as Rule<unknown> | undefined;
  return rule ?? ('innerType' in def ? ruleOf(def.innerType) : undefined);
}

function objectMask(shape: z.core.$ZodShape): Mask | undefined {
  const fields = Object.entries(shape)
    .map(([name, field]) => ({ name, rule: ruleOf(field), mask: maskOf(field) }))
    .filter(({ rule, mask }) => rule ?? mask);
  if (fields.length === 0) return undefined;

  return (object, viewer, outerId) => {
    if (!isObject(object)) return object;
    const employeeId = typeof object.employeeId === 'string' ? object.employeeId : outerId;
    const isTrusted = seesPrivate(viewer.caller, employeeId);
    const seen = { ...object };
    for (const { name, rule, mask } of fields) {
      let value = object[name];
      if (value === undefined) continue;
      if (rule && !isTrusted) value = rule(value, { object, confidentialTypes: viewer.confidentialTypes });
      if (mask) value = mask(value, viewer, employeeId);
      if (value === HIDE_ITEM) return HIDE_ITEM;
      seen[name] = value;
    }
    return seen;
  };
}

function arrayMask(element: z.core.$ZodType): Mask | undefined {
  const mask = maskOf(element);
  if (!mask) return undefined;
  return (items, ...whose) =>
    Array.isArray(items) ? items.map((item) => mask(item, ...whose)).filter((item) => item !== HIDE_ITEM) : items;
}

/** What any of the options hides is hidden. */
function unionMask(options: readonly z.core.$ZodType[]): Mask | undefined {
  const masks = options.flatMap((option) => maskOf(option) ?? []);
  if (masks.length === 0) return undefined;
  return (value, ...whose) => masks.reduce((seen, mask) => mask(seen, ...whose), value);
}

/** Nothing for a schema without a mark. One that could not be applied stops the start, as it would otherwise leak. */
export function maskOf(schema: z.core.$ZodType): Mask | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === 'object') return objectMask(def.shape);
  if ('innerType' in def) return maskOf(def.innerType);
  const parts = Object.values(def)
    .flat()
    .filter((part) => part instanceof z.ZodType);
  if (parts.some(ruleOf)) throw new Error('Only the field of an object can be marked as private');
  if (def.type === 'array') return arrayMask(def.element);
  if (def.type === 'union') return unionMask(def.options);
  if (parts.some(maskOf)) throw new Error(`Private fields within a ${def.type} cannot be masked`);
  return undefined;
}

const confidential = () => new Problem('forbidden', { why: 'confidential' });

/** Gives the way to turn an answer into what this caller gets. */
export async function maskedView(sql: Sql, mask: Mask, caller: Caller, employeeId: string | undefined) {
  const viewer = { caller, confidentialTypes: await confidentialTypeNames(sql) };
  return (body: unknown) => {
    const seen = mask(body, viewer, employeeId);
    if (seen === HIDE_ITEM) throw confidential();
    return seen;
  };
}

/** For an answer that is all about one leave type. It is refused whether or not the employee has any. */
export async function requireVisibleType(sql: Sql, caller: Caller, leaveType: string, employeeId: string) {
  if (!seesPrivate(caller, employeeId) && (await confidentialTypeNames(sql)).has(leaveType)) throw confidential();
}

/** For a list that is all about one leave type. If that is confidential, a team lead sees only their own, and a reader none. */
export async function scopeForType(sql: Sql, caller: Caller, leaveType: string): Promise<Scope> {
  if (seesPrivate(caller) || !(await confidentialTypeNames(sql)).has(leaveType)) return caller.scope;
  if (!caller.employeeId) throw confidential();
  return { self: caller.employeeId, teams: [] };
}
