// Prisma Client turns every parameter into JSON and back before its driver adapter gets it. For the megabytes of a
// batch that is a fifth of this process's work, so a long text passes it as a ticket, which the adapter redeems.
import { randomUUID } from 'node:crypto';
import type { PrismaPg } from '@prisma/adapter-pg';

type Adapter = Awaited<ReturnType<PrismaPg['connect']>>;

const LARGE = 2048;

const deposited = new Map<unknown, string>();

export async function withTickets<T>(values: unknown[], send: (values: unknown[]) => Promise<T>): Promise<T> {
  const tickets = values.map((value) => {
    if (typeof value !== 'string' || value.length < LARGE) return value;
    // PostgreSQL refuses a NUL, so a ticket can never be stored in place of its value.
    const ticket = `\0${randomUUID()}`;
    deposited.set(ticket, value);
    return ticket;
  });
  try {
    return await send(tickets);
  } finally {
    for (const ticket of tickets) deposited.delete(ticket);
  }
}

function redeemIn<Queryable extends Pick<Adapter, 'queryRaw'>>(queryable: Queryable): Queryable {
  const send = queryable.queryRaw.bind(queryable);
  queryable.queryRaw = (query) => send({ ...query, args: query.args.map((arg) => deposited.get(arg) ?? arg) });
  return queryable;
}

export function redeemingTickets(adapter: Adapter): Adapter {
  const begin = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (isolationLevel) => redeemIn(await begin(isolationLevel));
  return redeemIn(adapter);
}
