// The plan that a message carries: a submission of any kind, with its `kind`.
import { NIL } from 'uuid';
import { z } from 'zod';
import { externalId, optional, validate } from '../base/fields.js';
import { integerAsText, isObject } from '../base/json.js';
import { compareText } from '../base/lists.js';
import { attempt, invalidField, Problem } from '../base/problem.js';
import { kindOf, type Kind, type PlanRequest } from '../plans/kind.js';
import { NO_REQUEST, proposesPlan, type Message, type ParsedMessage } from './message.js';

/** A plan's own values lie within three levels. Deeper ones would only exhaust the stack. */
const MAX_DEPTH = 4;

/** The order of fields makes no difference to what is a repeat. */
function inOrder(given: unknown, depth = 0): unknown {
  const value = typeof given === 'object' ? integerAsText(given) : given;
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_DEPTH) return null;
  if (Array.isArray(value)) return value.map((item) => inOrder(item, depth + 1));
  const fields = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(fields.map(([name, item]) => [name, inOrder(item, depth + 1)]));
}

/** How a message stores its `plan`. One without a known kind is ignored. */
export function carriedPlan(plan: unknown, kindNames: string[]): Pick<ParsedMessage, keyof typeof NO_REQUEST> {
  if (!isObject(plan) || !kindNames.some((name) => name === plan.kind)) return NO_REQUEST;
  const idIn = (value: unknown) => externalId.safeParse(value).data ?? null;
  return { request: JSON.stringify(inOrder(plan)), requestFor: idIn(plan.employeeId), original: idIn(plan.original) };
}

const TIME_FIELDS = ['startDate', 'endDate', 'startTime', 'endTime', 'part', 'startPart', 'endPart'] as const;

const envelope = z.looseObject({
  kind: z.string(),
  employeeId: optional(externalId),
  original: optional(externalId),
  otherwise: optional(z.array(z.partialRecord(z.enum(TIME_FIELDS), z.unknown())).max(3)),
});

export interface Carried {
  kind: Kind;
  /** More than one where the sender's dates can be read in several ways, which `otherwise` lists. */
  inputs: PlanRequest[];
}

/** An input that has an `original` names a stand-in as its target. A refusal is thrown. */
export function readCarried(kinds: Kind[], documentId: string, request: string): Carried {
  const { kind: name, original, otherwise, ...given } = validate(envelope, JSON.parse(request));
  const kind = kindOf({ kinds }, { kind: name });
  const fields: Record<string, unknown> = { ...given, approvalId: documentId, requestApproval: undefined };
  if (original) {
    if (!kind.targeting) throw invalidField('original', { code: 'malformed', why: 'changes-nothing', kind: name });
    fields[kind.targeting.field] = NIL;
  }
  // Every sender names the employee, though a kind without dates of its own takes its target's.
  if (!kind.periodOf) delete fields.employeeId;
  else if (original) fields.employeeId ??= NIL;

  const attempts = [{}, ...(otherwise ?? [])].map((other) =>
    attempt(() => validate(kind.input, { ...fields, ...other })),
  );
  const inputs = attempts.filter((input): input is PlanRequest => !(input instanceof Problem));
  if (inputs.length === 0) throw attempts[0] as Problem;
  return { kind, inputs };
}

/** Marks a message whose plan is a revision of its document. A new `reason` alone is no edit. */
export function withRevision<M extends Message>(kinds: Kind[], message: M): M {
  const { documentId, request } = message;
  if (request === null || !proposesPlan(message)) return message;
  if (attempt(() => readCarried(kinds, documentId, request)) instanceof Problem) return message;
  return { ...message, revision: JSON.stringify({ ...(JSON.parse(request) as object), reason: undefined }) };
}
