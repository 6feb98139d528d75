import { Sql } from './sql.js';

/** Something that a commit made ready for a background loop. */
export type Topic = 'outbox' | 'jobs';

export class Transaction extends Sql {
  readonly committed: (() => void)[] = [];
  readonly topics = new Set<Topic>();

  afterCommit(action: () => void): void {
    this.committed.push(action);
  }

  signal(topic: Topic): void {
    this.topics.add(topic);
  }
}
