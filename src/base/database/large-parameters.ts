// Prisma Client turns every parameter into JSON and back before the driver gets it. For the megabytes of a batch that
// was a fifth of this process's work, so a long text goes through Prisma as a ticket, which the connection redeems.
import { randomUUID } from 'node:crypto';
import pg from 'pg';

const LARGE = 2048;

const deposited = new Map<unknown, string>();

export async function withTickets<T>(values: unknown[], send: (values: unknown[]) => Promise<T>): Promise<T> {
  const tickets = values.map((value) => {
    if (typeof value !== 'string' || value.length < LARGE) return value;
    const ticket = randomUUID();
    deposited.set(ticket, value);
    return ticket;
  });
  try {
    return await send(tickets);
  } finally {
    for (const ticket of tickets) deposited.delete(ticket);
  }
}

/** Every pool that Prisma uses must make its connections from this. */
export class RedeemingClient extends pg.Client {
  override query(config: unknown, ...rest: unknown[]) {
    const { values } = config as pg.QueryConfig<unknown[]>;
    values?.forEach((value, index) => (values[index] = deposited.get(value) ?? value));
    // One signature has to stand for all of pg's overloads.
    return super.query(config as pg.QueryConfig, ...(rest as [])) as never;
  }
}
