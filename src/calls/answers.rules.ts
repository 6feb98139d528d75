// What a connector gives is checked before it is used, as it is the system's word or a user's code.
import { z } from 'zod';
import { charsetIn, encodingNamed } from '../base/encodings.js';
import { externalId, freeText } from '../base/fields.js';
import { encoded } from '../base/forms.js';
import { distinct } from '../base/lists.js';
import { describeCallFault, type CallFault } from '../base/sentences/approvals.js';

const documentId = externalId.refine((id) => !id.includes('\uFFFD'));

const refusal = z.object({ refused: z.object({ status: z.int(), detail: freeText.optional().catch(undefined) }) });
export type Refused = z.output<typeof refusal>['refused'];

export const creation = z.union([refusal, z.object({ documentId })]);
/** The console shows its URL as a link. */
export const opening = z.union([refusal, z.object({ documentId, url: z.url({ protocol: /^https?$/ }).max(8000) })]);
export const documentIds = z.array(documentId).transform((ids) => distinct(ids));
export const withdrawal = z.enum(['withdrawn', 'decided']);

const said = z.custom<object>((value) => typeof value === 'object' && value !== null);
export const lookup = z.union([z.array(said), said.transform((one) => [one])]);

const announced = z.object({
  status: freeText,
  occurredAt: z.union([externalId, z.number()]).optional().catch(undefined),
});

/** What the hook answers a callback with. */
export interface Answer {
  contentType: string;
  body: string | Uint8Array;
}

export const jsonAnswer = (json: unknown): Answer => ({ contentType: 'application/json', body: JSON.stringify(json) });

const charsetOf = (contentType: string) => charsetIn(contentType) ?? 'utf-8';

export const mediaType = z
  .string()
  .regex(/^[\w.+-]+\/[\w.+-]+( *;[ -~]*)?$/, 'must be a media type, such as text/xml')
  .refine((type) => encodingNamed(charsetOf(type))?.startsWith('utf-16') === false, 'must name a known charset');

const typedAnswer = (body: Answer['body'], contentType: string): Answer => ({
  contentType,
  body: typeof body === 'string' ? encoded(body, charsetOf(contentType)) : body,
});

const textOrBytes = z.union([z.string(), z.custom<Uint8Array>((value) => ArrayBuffer.isView(value))]);
const news = z.object({
  messages: z.array(said).default([]),
  lookUp: z.array(z.object({ documentId, announced: announced.optional() })).default([]),
});
export const callbackContent = z.union([
  news
    .extend({ answer: z.unknown().optional(), answerType: z.undefined().optional() })
    .transform(({ answer, ...rest }) => ({ ...rest, answer: answer == null ? undefined : jsonAnswer(answer) })),
  news
    .extend({ answer: textOrBytes, answerType: mediaType })
    .transform(({ answer, answerType, ...rest }) => ({ ...rest, answer: typedAnswer(answer, answerType) })),
]);

export const locatorIn = (message: unknown) => z.object({ locator: externalId }).safeParse(message).data?.locator;

export const isBytes = (said: object): said is Uint8Array => ArrayBuffer.isView(said);

export function checked<T>(purpose: Purpose, schema: z.ZodType<T>, answer: unknown): T {
  const result = schema.safeParse(answer);
  if (!result.success) throw new CallFailure({ code: 'unusable-answer', purpose });
  return result.data;
}

/** What a request was for. */
export type Purpose =
  'creation' | 'search' | 'lookup' | 'withdrawal' | 'listing' | 'preparation' | 'callback' | 'check' | 'request';

/** An attempt at a call proved nothing. */
export class CallFailure extends Error {
  constructor(
    readonly fault: CallFault,
    /** `isOutage`: other calls would fail too. */
    readonly pace: { isOutage?: boolean; retryAfter?: string } = {},
  ) {
    super(describeCallFault(fault));
  }
}
