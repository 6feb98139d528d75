// The approval exchange is someone else's. Declaring it first, as another type, would make its owner's declaration fail.
import type { Channel, ChannelModel } from 'amqplib';
import type { Logger } from '../base/log.js';
import { inboxQueue, refusalOf, type Topology } from './topology.js';

const ACCESS_REFUSED = 403;
const NOT_FOUND = 404;

const isPattern = (key: string) => key.split('.').some((word) => word === '*' || word === '#');

/** For one connection. Each call binds the inbox again, and gives the reason why decisions cannot reach it, if there is one. */
export function inboxBinder(connection: ChannelModel, channel: Channel, topology: Topology, log: Logger) {
  const { approvalExchange: exchange, approvalExchangeType: typeToMake, routingKeys } = topology;
  const pattern = routingKeys.find(isPattern);
  /** The broker logs each refusal, so a question that it refuses for a harmless reason is not repeated. */
  let asksForType = true;

  /** AMQP tells an exchange's type only in refusing to declare it as another. */
  async function isDirect(): Promise<boolean> {
    if (!asksForType) return false;
    const refusal = await refusalOf(connection, (probe) => probe.assertExchange(exchange, 'topic', { durable: true }));
    if (refusal?.message.includes("but current is 'direct'")) return true;
    asksForType = !refusal;
    if (refusal?.code === ACCESS_REFUSED) {
      log.warn(
        { exchange },
        "this user may not ask for the exchange's type. If it is direct, APPROVAL_ROUTING_KEY must have no * or #",
      );
    }
    return false;
  }

  return async (): Promise<string | undefined> => {
    const refusal = await refusalOf(connection, (probe) => probe.checkExchange(exchange));
    if (refusal) {
      if (refusal.code !== NOT_FOUND) throw refusal;
      asksForType = true;
      if (!typeToMake)
        return `waiting for the approval service to declare APPROVAL_EXCHANGE ${exchange}. To have Leavebook make it, set APPROVAL_EXCHANGE_TYPE`;
      await channel.assertExchange(exchange, typeToMake, { durable: true });
    }
    for (const key of routingKeys) await channel.bindQueue(inboxQueue(topology), exchange, key);
    if (pattern === undefined || !(await isDirect())) return undefined;
    return `the exchange ${exchange} is direct, so ${pattern} matches no decision. Set APPROVAL_ROUTING_KEY to the sender's exact keys`;
  };
}
