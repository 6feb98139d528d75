import { Sql, type Statement } from './sql.js';

/** Something that a commit made ready for a background job. */
export type Topic = 'outbox' | 'approval-calls';

/**
 * Calls of `rows` and `write` that are made together, as in `Promise.all`, go as one statement, because a round trip
 * costs more than most statements. They then see one snapshot and none of each other's writes. So await a lock before
 * reading what it guards, and do not write one row twice.
 */
export class Transaction extends Sql {
  readonly committed: (() => void)[] = [];
  readonly topics = new Set<Topic>();
  private gathering?: { statements: Statement[]; results: Promise<unknown[][]> };

  protected override async send(statement: Statement): Promise<unknown[]> {
    if (!this.gathering) {
      const statements: Statement[] = [];
      const results = Promise.resolve().then(() => {
        this.gathering = undefined;
        return this.sendAsOne(statements);
      });
      this.gathering = { statements, results };
    }
    const index = this.gathering.statements.push(statement) - 1;
    return (await this.gathering.results)[index] ?? [];
  }

  afterCommit(action: () => void): void {
    this.committed.push(action);
  }

  signal(topic: Topic): void {
    this.topics.add(topic);
  }
}
