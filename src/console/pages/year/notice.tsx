// A notice as a letter, which prints on one page. It is in Korean in either language, as it was issued.
import { api } from '../../api/client.js';
import { useLoad } from '../../api/hooks.js';
import type { PageProps } from '../../route.js';
import { me } from '../../session.js';
import { formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { PageHead } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { OwnDates } from './own-dates.js';
import type { Notice } from './parts.js';
import { Receipt } from './receipt.js';
import './year.css';

const t = translator({
  mailed: ['Sent by mail on {at}.', '{at}에 메일로 보냈습니다.'],
});

/** Many dates or long names need smaller type to stay on one sheet. */
const isLong = ({ facts, closing }: Notice['letter']) =>
  [...facts.map(({ value }) => value), ...closing].join().length > 300;

const Letter = ({ notice: { id, letter } }: { notice: Notice }) => (
  <article class={isLong(letter) ? 'card letter printed long' : 'card letter printed'} lang="ko">
    <h2>{letter.title}</h2>
    <dl>
      {letter.facts.map(({ label, value }) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
    <ol>
      {letter.paragraphs.map((paragraph) => (
        <li>{paragraph}</li>
      ))}
    </ol>
    <p class="closing">{letter.closing.join('\n')}</p>
    <footer>
      <p>위 통지서를 수령하였습니다.</p>
      <p class="signature">
        <span>수령일</span>
        <span>성명(서명)</span>
      </p>
      <small>문서 번호 {id}</small>
    </footer>
  </article>
);

/** One notice, or all that were issued on a day. */
export function NoticePage({ params: { id, issuedOn } }: PageProps) {
  const notices = useLoad(JSON.stringify([id, issuedOn]), async () =>
    id
      ? [await api.get('/v1/leave-notices/{id}', { id })]
      : (await api.all('/v1/leave-notices', { issuedOn })).reverse(),
  );
  return (
    <>
      <PageHead title={word('notices')} actions={<button onClick={() => print()}>{word('print')}</button>} />
      <Loaded from={notices}>
        {(all) =>
          all.map((notice) => (
            <>
              {id && notice.sentAt && <p class="note">{t('mailed', { at: formatInstant(notice.sentAt) })}</p>}
              {id && <Receipt notice={notice} />}
              {id && notice.step === 'first' && notice.employeeId === me().employeeId && <OwnDates notice={notice} />}
              <Letter notice={notice} />
            </>
          ))
        }
      </Loaded>
    </>
  );
}
