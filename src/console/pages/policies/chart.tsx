// A policy's grants over time. Positions are in percent, so the chart takes any width and its text keeps its size.
import type { PreviewedGrant } from '../../api/types.js';
import { addDays, utcMidnight } from '../../dates.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';

const t = translator({
  about: [
    'Grants from {from} to {to}. With no leave taken, the balance reaches {most}. The table lists each grant.',
    '{from}부터 {to}까지의 부여입니다. 휴가를 쓰지 않으면 잔여는 최대 {most}입니다. 각 부여는 아래 표에 있습니다.',
  ],
  grant: ['A grant', '부여'],
  balance: ['The balance, if no leave is taken', '쓰지 않았을 때의 잔여'],
  most: ['Up to {most}', '최대 {most}'],
});

/** The spans in which the balance stays the same. Each ends on the day before its `until`. */
function balancesOf(grants: PreviewedGrant[], end: string) {
  const changes = grants.flatMap(({ validFrom, validTo }) => [validFrom, addDays(validTo, 1)]);
  const dates = [...new Set(changes)].filter((date) => date < end).sort();
  return dates.map((from, index) => {
    const valid = grants.filter(({ validFrom, validTo }) => validFrom <= from && from <= validTo);
    const total = (unit: 'days' | 'hours') => valid.reduce((sum, grant) => sum + grant[unit], 0);
    return { from, until: dates[index + 1] ?? end, days: total('days'), hours: total('hours') };
  });
}

export function GrantChart({ grants, from, to }: { grants: PreviewedGrant[]; from: string; to: string }) {
  const end = addDays(to, 1);
  const balances = balancesOf(grants, end);
  const most = Math.max(...balances.map(({ days }) => days));
  if (most <= 0) return null;

  const time = (date: string) => utcMidnight(date).getTime();
  const width = (first: string, until: string) => `${(100 * (time(until) - time(first))) / (time(end) - time(from))}%`;
  const column = (date: string, days: number) => ({
    x: width(from, date),
    y: `${100 - (100 * days) / most}%`,
    height: `${(100 * days) / most}%`,
  });
  const mostText = formatLeave(most, balances.find(({ days }) => days === most)?.hours);
  const about = t('about', { from: formatDate(from), to: formatDate(to), most: mostText });
  return (
    <figure class="grant-chart">
      <small>{t('most', { most: mostText })}</small>
      <svg role="img" aria-label={about}>
        {balances.map(({ from: first, until, days }) => (
          <rect class="held" {...column(first, days)} width={width(first, until)} />
        ))}
        {grants.map(({ validFrom, days, hours }) => (
          <rect class="granted" {...column(validFrom, days)} width={grants.length > 40 ? 2 : 5}>
            <title>{`${formatDate(validFrom)}: ${formatLeave(days, hours)}`}</title>
          </rect>
        ))}
      </svg>
      <p>
        <small>{formatDate(from)}</small>
        <small>{formatDate(to)}</small>
      </p>
      <figcaption>
        <small class="granted">{t('grant')}</small>
        <small class="held">{t('balance')}</small>
      </figcaption>
    </figure>
  );
}
