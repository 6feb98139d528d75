// Bar charts of the three comparisons, on linear scales from zero.
import { NAMES } from '../contenders/contender.js';
import { DRAIN } from '../measures/drain.js';
import { LATENCY_P99 } from '../measures/latency.js';
import type { Results } from '../measures/measure.js';
import { SUBMISSIONS } from '../measures/submissions.js';
import { figure, median } from '../rig/numbers.js';

const WIDTH = 760;
const MARGIN = 24;
const BARS_FROM = 196;
const LONGEST_BAR = 470;
const ROW = 28;
const BAR = 18;
const INK = '#1f2328';
const FAINT_INK = '#59636e';
const OURS = '#0b6bcb';
const THEIRS = '#9aa4af';
const LIMITS: string[] = [NAMES.broker, NAMES.express];

const PANELS = [
  { quantity: DRAIN, title: 'Decisions a second, from queue to published event', hint: 'more is better', unit: '' },
  { quantity: SUBMISSIONS, title: SUBMISSIONS, hint: 'more is better', unit: '' },
  {
    quantity: LATENCY_P99,
    title: 'Message to event at 100 a second, 99th percentile',
    hint: 'less is better',
    unit: ' ms',
  },
];

const text = (x: number, y: number, content: string, attributes = '') =>
  `<text x="${Math.round(x)}" y="${y}" ${attributes}>${content.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;

function bar(y: number, name: string, length: number, value: string) {
  const weight = name === NAMES.leavebook ? 'font-weight="600"' : '';
  const paint = LIMITS.includes(name)
    ? `fill="none" stroke="${THEIRS}" stroke-dasharray="4 3"`
    : `fill="${name === NAMES.leavebook ? OURS : THEIRS}"`;
  return [
    text(BARS_FROM - 10, y + 14, name, `text-anchor="end" ${weight}`),
    `<rect x="${BARS_FROM}" y="${y}" width="${length.toFixed(1)}" height="${BAR}" rx="2" ${paint}/>`,
    text(BARS_FROM + length + 8, y + 14, value, weight),
  ];
}

export function chart(results: Results, footnotes: string[]) {
  const parts: string[] = [];
  let y = MARGIN;
  for (const { quantity, title, hint, unit } of PANELS) {
    const bars = [...(results.samples.get(quantity) ?? [])].map(([name, values]) => ({ name, value: median(values) }));
    if (bars.length === 0) continue;
    const longest = Math.max(...bars.map(({ value }) => value));
    parts.push(
      text(MARGIN, y + 12, title, 'font-size="15" font-weight="600"'),
      text(WIDTH - MARGIN, y + 12, hint, `font-size="12" text-anchor="end" fill="${FAINT_INK}"`),
    );
    y += ROW;
    for (const { name, value } of bars) {
      parts.push(...bar(y, name, (LONGEST_BAR * value) / longest, figure(value) + unit));
      y += ROW;
    }
    y += 18;
  }
  for (const line of ['A dashed bar is a limit: it uses no database.', ...footnotes]) {
    parts.push(text(MARGIN, y, line, `font-size="11" fill="${FAINT_INK}"`));
    y += 16;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" viewBox="0 0 ${WIDTH} ${y}" role="img" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">`,
    '<title>Leavebook beside other designs and the limits of the machine</title>',
    '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
    ...parts,
    '</svg>\n',
  ].join('\n');
}
