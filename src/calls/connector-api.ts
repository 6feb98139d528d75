// What a connector is. The package exports this file as `leavebook/connector`, so it imports nothing.

/** The default export of a connector's module. It is called once, at the start, and should make no call itself. */
export type ConnectorModule = (tools: Tools) => Connector | Promise<Connector>;

export interface Tools {
  /** A value from the environment or .env. Without it, the start stops and names the setting. */
  setting(name: string): string;
  optionalSetting(name: string): string | undefined;
  timeZone: string;
  /** Compares in constant time. */
  isSame(given: unknown, secret: string): boolean;
  /** An error to throw when other calls would fail too, such as at a rate limit. All calls then slow down. */
  outage(message: string, retryAfterSeconds?: number): Error;
}

/**
 * All that is particular to one approval system. Leave out what the system cannot do. Leavebook repeats whatever throws
 * or hangs, possibly in another process, so keep nothing in memory that cannot be had again.
 */
export interface Connector {
  /** Whether the system sent this callback. Without it, the secret in the hook's URL is the only proof. */
  verify?(callback: Callback): boolean | Promise<boolean>;
  /** A callback without this header is refused before its body is read. */
  signatureHeader?: string;
  /** What a proved callback says. Without it, callbacks are read by the mapping file. */
  read?(callback: Callback): News | Promise<News>;

  /** Makes the document for a plan. It needs `find`, since an attempt that failed may have made one. */
  create?(plan: NewDocument, http: Http): Promise<{ documentId: Id } | Refusal>;
  /** The documents that were created with this reference. */
  find?(reference: string, http: Http): Promise<Id[]>;
  /** In place of `create`: opens a draft, which the employee submits at `url`. Its callbacks go to `callbackUrl`. */
  openDraft?(
    plan: NewDocument & { callbackUrl: string },
    http: Http,
  ): Promise<{ documentId: Id; url: string } | Refusal>;
  /** The document's state. A list may also tell of related documents, and an empty one says that there is no news. */
  lookUp?(document: KnownDocument, http: Http): Promise<Said | Said[]>;
  /** After `decided`, Leavebook looks the document up. */
  withdraw?(documentId: string, http: Http): Promise<'withdrawn' | 'decided'>;
  /** The documents made within these times, which are at most 6 hours apart. Unknown ones are then looked up. */
  discover?(period: { from: Date; to: Date }, http: Http): Promise<Id[]>;
  /** Runs after each start until it succeeds, such as to subscribe to events. */
  prepare?(http: Http): Promise<void>;
  /** For `leavebook check-connection`: tries the credentials without touching any document, and says what it found. */
  check?(http: Http): Promise<string>;
}

export type Id = string | number;

export interface Callback {
  /** A POST whose body is empty is given as a GET. */
  method: 'GET' | 'POST';
  /** By their names in lower case. */
  headers: Record<string, string | undefined>;
  /** As it was sent, for checking a signature. Empty for a GET. */
  body: Uint8Array;
  /** As it was sent, without its question mark. A signature of the body does not cover it. */
  query: string;
  /** A GET's query, or a POST's JSON object or form. A name with several values has a list. Undefined for any other body. */
  fields: Record<string, unknown> | undefined;
}

/** With neither messages nor lookups, the callback is counted as ignored and nothing of it is stored. */
export interface News {
  messages?: Said[];
  /** For a callback that only names its documents. It is answered at once, and `lookUp` follows. */
  lookUp?: KnownDocument[];
  /** What to answer with. It is sent as JSON, unless there is an `answerType`. */
  answer?: unknown;
  /** A Content-Type, such as text/xml. `answer` must then be bytes, or text to send in its charset. */
  answerType?: string;
}

/** Bytes are read as a message from the queue is. Give them for what you cannot read, and they are kept as `invalid`. */
export type Said = Message | Uint8Array;

/** It is stored whole, so give only what the plan needs. */
export interface Message {
  documentId: Id;
  /** Approved, Rejected, Cancel, or a passing state such as InProgress. Any other word is held for a person. */
  status: string;
  approverId?: Id;
  rejectReason?: string;
  eventId?: Id;
  /** RFC 3339, or epoch seconds or milliseconds. */
  occurredAt?: string | number;
  plan?: CarriedPlan;
  /** For a draft's callback: the id by which the system's API knows the document, which `lookUp` is then given. */
  locator?: string;
}

/** A submission of any kind, as its route in /docs takes it. Dates, times and types may be written as in an import. */
export interface CarriedPlan extends Record<string, unknown> {
  kind: string;
  /** An id or an alias. */
  employeeId: Id;
  /** The document of the plan that it replaces or cancels. */
  original?: Id;
  /** Other readings of its dates, as the fields that differ. The first that counts as `leaveDays` is taken. */
  otherwise?: Record<string, unknown>[];
}

export interface KnownDocument {
  documentId: string;
  /** What the callback that asked for this lookup said. */
  announced?: Pick<Message, 'status' | 'occurredAt'>;
  locator?: string;
}

export interface NewDocument {
  /** The plan's id. */
  reference: string;
  kind: string;
  employeeId: string;
  /** As they are when the call is made. An alias may be their id in the approval system. */
  employee: { name: string | null; team: string | null; aliases: string[] };
  /** The plan's own fields as the API shows them, and its `reason`. */
  fields: Record<string, unknown>;
  /** The plan that it asks to change or cancel, for an approver to whom that plan's id says nothing. */
  target: { startDate: string; endDate: string; documentId: string | null } | null;
}

/** The system will never take this plan, which becomes DraftFailed. */
export interface Refusal {
  refused: { status: number; detail?: string };
}

/**
 * One request to APPROVAL_SERVICE_URL, with APPROVAL_SERVICE_TOKEN as its bearer unless `headers` has another
 * Authorization. It throws on a timeout, and on any status that is neither 2xx nor in `accept`.
 */
export type Http = (request: HttpRequest) => Promise<HttpAnswer>;

export interface HttpRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** The segments under the URL's own path. Each is percent-encoded. */
  path: Id[];
  /** In UTF-8. A value that is null or undefined is left out, as it is from a `form`. */
  query?: Record<string, Id | null | undefined>;
  headers?: Record<string, string>;
  /** A request has at most one of `json`, `form` and `body`. */
  json?: object;
  /** URL-encoded, in UTF-8 unless `headers` has a Content-Type with another charset. */
  form?: Record<string, Id | null | undefined>;
  /** Bytes, or text to send in UTF-8. Give its Content-Type in `headers`. */
  body?: string | Uint8Array;
  /** Statuses beside 2xx that are an answer, and no failure. */
  accept?: number[];
}

/** A status can settle a call even when its body cannot be had, so only reading the body throws for that. */
export interface HttpAnswer {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  bytes(): Uint8Array;
  /** Decoded by the charset of its Content-Type, or else as UTF-8. It throws if that fails. */
  text(): string;
  /** Read as UTF-8. Undefined if the body is not JSON. */
  json(): unknown;
}
