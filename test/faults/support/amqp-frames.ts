// Just enough of AMQP 0-9-1 for a proxy to spot a method, and to play a broker with an alarm.
const method = (classId: number, methodId: number) => Buffer.from([0, classId, 0, methodId]);

export const BASIC_PUBLISH = method(60, 40);
export const BASIC_ACK = method(60, 80);

/** A method frame on channel 0. */
const frame = (...payload: number[]) => Buffer.from([1, 0, 0, 0, 0, 0, payload.length, ...payload, 0xce]);

export const BLOCKED = frame(...method(10, 60), 'low on disk'.length, ...Buffer.from('low on disk'));
export const UNBLOCKED = frame(...method(10, 61));
