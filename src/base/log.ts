import { pino, type DestinationStream, type Logger } from 'pino';
import { describeFailure } from './database/failures.js';

export type { Logger };

/** Log a failure as `{ err }`: it is cut down to a form that cannot quote a row, and so a reason. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  const err = (error: unknown) => ({
    message: describeFailure(error),
    stack: error instanceof Error ? error.stack?.match(/^ +at .*$/gm)?.slice(0, 8) : undefined,
  });
  return pino({ level, serializers: { err } }, destination);
}
