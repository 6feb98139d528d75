// The service's health, as tiles. What could not be read just now shows as unknown.
import type { Loading } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import type { Answer } from '../../api/routes.js';
import { linkTo } from '../../route.js';
import { formatDuration, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import type { Tone } from '../../ui/layout.js';
import './attention.css';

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
  behind: ['{failing} failing · {overdue}\u00A0late', '실패 {failing}건 · 지연\u00A0{overdue}건'],

  unknown: ['Unknown', '확인 불가'],
  silent: ['Not answering', '응답 없음'],
  brokerDown: [
    'Leavebook cannot reach RabbitMQ. Decisions and events that go through it wait, and none is lost. It reconnects by itself.',
    'RabbitMQ에 연결할 수 없습니다. RabbitMQ로 오가는 결재 결과와 이벤트는 유실되지 않고 대기하며, 자동으로 다시 연결합니다.',
  ],
  jobsBehind: [
    'Background work sends calls, webhooks and mail, and makes grants. What fails is tried again by itself, and the server’s log has the cause.',
    '백그라운드 작업은 결재 시스템 호출, 웹훅·메일 발송, 휴가 부여 등을 처리합니다. 실패한 작업은 자동으로 재시도하며, 원인은 서버 로그에 있습니다.',
  ],
});

export type Status = Answer<'/v1/status'>;

const TILES = ['database', 'broker', 'outbox', 'jobs', 'waiting'] as const;
const TONES = { up: 'good', down: 'bad', off: 'plain' } satisfies Record<string, Tone>;
const LATE_SECONDS = 60;

type Tiles = Partial<Record<(typeof TILES)[number], { tone: Tone; value: string; href?: string }>>;

function tilesOf(status: Status): Tiles {
  const { jobs, database, broker, outboxPending, outboxOldestSeconds, inApprovalOldestSeconds: waited } = status;
  const outbox = { count: formatNumber(outboxPending), age: formatDuration(outboxOldestSeconds) };
  const total = (name: 'failing' | 'overdue') => formatNumber(jobs.reduce((sum, kind) => sum + kind[name], 0));
  return {
    database: { tone: TONES[database], value: t(database) },
    broker: { tone: TONES[broker], value: t(broker) },
    outbox: {
      tone: outboxOldestSeconds > LATE_SECONDS || status.attention.fullQueue > 0 ? 'warn' : 'good',
      value: t(outboxPending > 0 ? 'lag' : 'count', outbox),
    },
    jobs:
      jobs.length > 0
        ? { tone: 'warn', value: t('behind', { failing: total('failing'), overdue: total('overdue') }) }
        : { tone: 'good', value: t('keepingUp') },
    waiting:
      waited > 0
        ? { tone: 'plain', value: formatDuration(waited), href: linkTo('plans', { status: 'InApproval' }) }
        : { tone: 'plain', value: word('none') },
  };
}

/** A server that can still say `unavailable` says it of its database. */
const tilesAfter = ({ code }: Problem): Tiles =>
  code === 'unavailable' ? { database: { tone: 'bad', value: t('silent') } } : {};

export function Health({ from: { data, problem, stale } }: { from: Loading<Status> }) {
  const failure = problem ?? stale;
  const status = failure ? undefined : data;
  const tiles = failure ? tilesAfter(failure) : status && tilesOf(status);
  if (!tiles) return null;
  return (
    <>
      <dl class="tiles">
        {TILES.map((name) => {
          const { tone = 'plain', value = t('unknown'), href } = tiles[name] ?? {};
          return (
            <div key={name} class="card">
              <dt>{t(name)}</dt>
              <dd>
                <span class={`dot ${tone}`} />
                {href ? <a href={href}>{value}</a> : value}
              </dd>
            </div>
          );
        })}
      </dl>
      {status?.broker === 'down' && <p class="note warn">{t('brokerDown')}</p>}
      {Boolean(status?.jobs.length) && <p class="muted">{t('jobsBehind')}</p>}
    </>
  );
}
