import type { Answer } from '../../api/routes.js';
import { linkTo } from '../../route.js';
import { formatDuration, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import type { Tone } from '../../ui/layout.js';

const t = translator({
  database: ['Database', '데이터베이스'],
  broker: ['Message broker', '메시지 브로커'],
  up: ['Connected', '정상'],
  down: ['Disconnected', '연결 끊김'],
  off: ['Not in use', '사용 안 함'],
  outbox: ['Events to publish', '발행 대기 이벤트'],
  count: ['{count}', '{count}건'],
  lag: ['{count} · {age} behind', '{count}건 · {age} 지연'],
  waiting: ['Longest in approval', '최장 결재 대기'],
  jobs: ['Background work', '백그라운드 작업'],
  keepingUp: ['Keeping up', '정상'],
  behind: ['{failing} failing · {overdue} late', '실패 {failing}건 · 지연 {overdue}건'],
  none: ['None', '없음'],
});

const TONES = { up: 'good', down: 'bad', off: 'plain' } satisfies Record<string, Tone>;
const LATE_SECONDS = 60;

const Tile = ({ label, tone, value, href }: { label: string; tone: Tone; value: string; href?: string }) => (
  <div class="card">
    <dt>{label}</dt>
    <dd>
      <span class={`dot ${tone}`} />
      {href ? <a href={href}>{value}</a> : value}
    </dd>
  </div>
);

export function Health({ status }: { status: Answer<'/v1/status'> }) {
  const { jobs, database, broker, outboxPending, outboxOldestSeconds, inApprovalOldestSeconds: waited } = status;
  const outbox = { count: formatNumber(outboxPending), age: formatDuration(outboxOldestSeconds) };
  const total = (name: 'failing' | 'overdue') => formatNumber(jobs.reduce((sum, kind) => sum + kind[name], 0));
  return (
    <dl class="tiles">
      <Tile label={t('database')} tone={TONES[database]} value={t(database)} />
      <Tile label={t('broker')} tone={TONES[broker]} value={t(broker)} />
      <Tile
        label={t('outbox')}
        tone={outboxOldestSeconds > LATE_SECONDS ? 'warn' : 'good'}
        value={t(outboxPending > 0 ? 'lag' : 'count', outbox)}
      />
      <Tile
        label={t('jobs')}
        tone={jobs.length > 0 ? 'warn' : 'good'}
        value={jobs.length > 0 ? t('behind', { failing: total('failing'), overdue: total('overdue') }) : t('keepingUp')}
      />
      <Tile
        label={t('waiting')}
        tone="plain"
        value={waited > 0 ? formatDuration(waited) : t('none')}
        href={waited > 0 ? linkTo('plans', { status: 'InApproval' }) : undefined}
      />
    </dl>
  );
}
