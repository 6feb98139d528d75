// What is deleted cannot be brought back, so retention does not believe a clock that leaps. After a leap it goes on from
// the time that it last trusted. If the leap was real, such as a long shutdown, it catches up at double speed.
import { MS_A_DAY } from '../base/dates.js';

const LEAP_MS = 31 * MS_A_DAY;

export function trustedTime({ clockSeen, clockTrusted }: { clockSeen: Date; clockTrusted: Date }, now: Date): Date {
  const elapsed = now.getTime() - clockSeen.getTime();
  if (elapsed < 0 || elapsed > LEAP_MS || now < clockTrusted) return clockTrusted;
  return new Date(Math.min(now.getTime(), clockTrusted.getTime() + 2 * elapsed));
}
