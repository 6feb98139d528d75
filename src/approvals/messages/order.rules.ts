/** Puts messages that are in order of arrival in order of occurrence. One without a time keeps its place. */
export function inOrderOfOccurrence<M extends { occurredAt: string | null }>(messages: M[]): M[] {
  const timeOf = ({ occurredAt }: M) => Date.parse(occurredAt ?? '');
  const timed = messages.filter(({ occurredAt }) => occurredAt).sort((a, b) => timeOf(a) - timeOf(b));
  let next = 0;
  return messages.map((message) => (message.occurredAt ? (timed[next++] as M) : message));
}
