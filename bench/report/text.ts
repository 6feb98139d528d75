// The report, as Markdown that also reads well in a terminal.
import { availableParallelism, cpus, totalmem } from 'node:os';
import amqp from 'amqplib';
import type { Results } from '../measures/measure.js';
import { figure, median } from '../rig/numbers.js';
import { AMQP_URL, query, SERVER_URL } from '../rig/site.js';
import type { Target } from './targets.js';

export async function describeMachine() {
  const [database] = await query<{ version: string; fsync: string }>(
    SERVER_URL,
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version, current_setting('fsync') AS fsync`,
  );
  const broker = await amqp.connect(AMQP_URL);
  await broker.close();
  return [
    `${availableParallelism()} cores (${cpus()[0]?.model ?? process.arch})`,
    `${Math.round(totalmem() / 2 ** 30)} GB`,
    `Node ${process.versions.node}`,
    `PostgreSQL ${String(database?.version)} with fsync ${String(database?.fsync)}`,
    `RabbitMQ ${broker.connection.serverProperties.version}`,
  ].join(', ');
}

function table(header: string[], rows: string[][]) {
  if (rows.length === 0) return '';
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

export function report(results: Results, targets: Target[], conditions: string) {
  const figures = [...results.samples].flatMap(([quantity, subjects]) =>
    [...subjects].map(([subject, values], index) => [
      index === 0 ? quantity : '',
      subject,
      figure(median(values)),
      values.map(figure).join('  '),
    ]),
  );
  const verdicts = targets.map(({ measure, value, shown, must, aim }) => [
    measure,
    shown,
    `${must.text}: ${must.holds(value) ? 'met' : 'MISSED'}`,
    `${aim.text}: ${aim.holds(value) ? 'met' : 'missed'}`,
  ]);
  return [
    conditions,
    table(['Figure', 'Of', 'Median', 'Rounds'], figures),
    results.notes.map((note) => `- ${note}`).join('\n'),
    table(['Measure', 'Result', 'Must reach', 'Aim for'], verdicts),
  ]
    .filter(Boolean)
    .join('\n\n');
}
