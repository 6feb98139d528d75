import { useState } from 'preact/hooks';
import { PROBLEMS } from '../../base/sentences/problems.js';
import { sentenceFor } from '../../base/sentences/reader.js';
import { isExpired } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import type { Problem } from '../api/problem.js';
import { forgetSession, hasCompanySignIn, session, SESSION_ENDED, signIn, signInAtCompany } from '../session.js';
import { useStore } from '../store.js';
import { reader } from '../text/facts.js';
import { translator } from '../text/language.js';
import { Form, Input } from '../ui/fields.js';
import { Brand, LanguageSwitch, PageHead } from '../ui/layout.js';
import { ProblemNote } from '../ui/states.js';

const t = translator({
  signIn: ['Sign in', '로그인'],
  company: ['Sign in with your company account', '회사 계정으로 로그인'],
  anotherAccount: ['Choose another account', '다른 계정으로 로그인'],
  withKey: ['Use an API key instead', 'API 키로 로그인'],
  key: ['API key or token', 'API 키 또는 토큰'],
  hint: [
    'Your administrator can give you one. It is kept only in this tab.',
    '키는 관리자에게 받을 수 있습니다. 입력한 키는 이 탭에만 보관됩니다.',
  ],
  kept: [
    'Sign in as the same person, and you go on where you were, with all that you typed. Do not reload or close this tab.',
    '같은 계정으로 다시 로그인하면 입력하던 내용 그대로 이어서 작업할 수 있습니다. 이 탭을 새로 고치거나 닫지 마세요.',
  ],
  newKey: [
    'Another API key counts as another person, unless both are one employee’s keys.',
    '다른 API 키로 로그인하면 다른 사용자로 봅니다. 같은 직원용으로 발급한 키는 예외입니다.',
  ],
  newTab: [
    'The company’s sign-in opens in a new tab. If none opens, open Leavebook in another tab and sign in there.',
    '회사 로그인 화면은 새 탭에서 열립니다. 열리지 않으면 다른 탭에서 Leavebook을 열어 로그인하세요.',
  ],
  signedIn: ['You are signed in', '로그인했습니다'],
  goBack: ['Close this tab, and go on in the one where you were working.', '이 탭을 닫고 작업하던 탭에서 계속하세요.'],
  waiting: ['Waiting for Leavebook', '서버 응답을 기다리는 중'],
  waitingHint: [
    'This page goes on by itself once the server answers. You need not sign in again.',
    '서버가 응답하면 자동으로 이어집니다. 다시 로그인하지 않아도 됩니다.',
  ],
  forget: ['Sign in another way', '다른 방법으로 로그인'],
  failed: [
    'The sign-in could not be completed. Try again shortly.',
    '로그인을 마치지 못했습니다. 잠시 후 다시 시도해 주세요.',
  ],
});

/** Company sign-in sends the person back with only the `why` of its problem. */
const turnedAwayText = (why: string) =>
  ['forbidden', 'unauthenticated', 'unavailable']
    .map((code) => sentenceFor(PROBLEMS, `${code}/${why}`, {}, reader()))
    .find(Boolean) ?? t('failed');

function KeyForm({ problem, isMain }: { problem?: Problem; isMain?: boolean }) {
  const [key, setKey] = useState('');
  const attempt = useAction();
  return (
    <Form onSubmit={() => attempt.run(() => signIn(key.trim()))}>
      <Input kind="secret" label={t('key')} hint={t('hint')} value={key} onValue={setKey} required />
      {isExpired.value && <small>{t('newKey')}</small>}
      {!attempt.busy && <ProblemNote problem={attempt.problem ?? problem} />}
      <button class={isMain ? 'primary' : undefined} aria-busy={attempt.busy}>
        {t('signIn')}
      </button>
    </Form>
  );
}

const CompanyForm = ({ problem, turnedAway }: { problem?: Problem; turnedAway?: string }) => (
  <>
    <ProblemNote problem={problem} />
    {turnedAway && (
      <p class="note bad" role="alert">
        {turnedAwayText(turnedAway)}
      </p>
    )}
    <button class="primary" onClick={() => signInAtCompany()}>
      {t('company')}
    </button>
    {isExpired.value && <small>{t('newTab')}</small>}
    {(turnedAway ? turnedAway !== 'issuer-away' : problem?.code === 'forbidden') && (
      <button onClick={() => signInAtCompany({ anotherAccount: true })}>{t('anotherAccount')}</button>
    )}
    <details>
      <summary>{t('withKey')}</summary>
      <KeyForm />
    </details>
  </>
);

const Waiting = ({ problem }: { problem?: Problem }) => (
  <>
    <PageHead title={t('waiting')}>{t('waitingHint')}</PageHead>
    <ProblemNote problem={problem} quiet />
    <button onClick={() => forgetSession()}>{t('forget')}</button>
  </>
);

function WaysIn() {
  const { problem: refusal, waiting, turnedAway, servedOtherTab } = useStore(session);
  const company = useStore(hasCompanySignIn);
  const expired = useStore(isExpired);
  const problem = expired ? SESSION_ENDED : refusal;
  if (waiting) return <Waiting problem={problem} />;
  if (servedOtherTab) return <PageHead title={t('signedIn')}>{t('goBack')}</PageHead>;
  return (
    <>
      <PageHead title={t('signIn')}>{expired && t('kept')}</PageHead>
      {company ? <CompanyForm problem={problem} turnedAway={turnedAway} /> : <KeyForm problem={problem} isMain />}
    </>
  );
}

export const SignInPage = () => (
  <main class="sign-in">
    <div class="card-head">
      <Brand />
      <LanguageSwitch />
    </div>
    <div class="card ways-in">
      <WaysIn />
    </div>
  </main>
);
