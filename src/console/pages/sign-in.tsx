import { useState } from 'preact/hooks';
import { useAction } from '../api/hooks.js';
import type { Problem } from '../api/problem.js';
import { forgetSession, hasCompanySignIn, session, signIn, signInAtCompany } from '../session.js';
import { useStore } from '../store.js';
import { translator, type Phrases } from '../text/language.js';
import { Brand, LanguageSwitch } from '../ui/brand.js';
import { Form, Input } from '../ui/fields.js';
import { PageHead } from '../ui/layout.js';
import { ProblemNote } from '../ui/states.js';
import './access/access.css';

const t = translator({
  signIn: ['Sign in', '로그인'],
  company: ['Sign in with your company account', '회사 계정으로 로그인'],
  withKey: ['Use an API key instead', 'API 키로 로그인'],
  key: ['API key or token', 'API 키 또는 토큰'],
  hint: [
    'Your administrator can give you one. It is kept only in this tab.',
    '키는 관리자에게 받을 수 있습니다. 입력한 키는 이 탭에만 보관됩니다.',
  ],
  waiting: ['Waiting for Leavebook', '서버 응답을 기다리는 중'],
  waitingHint: [
    'This page goes on by itself once the server answers. You need not sign in again.',
    '서버가 응답하면 자동으로 이어집니다. 다시 로그인하지 않아도 됩니다.',
  ],
  forget: ['Sign in another way', '다른 방법으로 로그인'],
});

const TURNED_AWAY = {
  'no-employee': [
    'Your account does not match an employee. Ask HR to add its ID or address to your record.',
    '이 계정과 연결된 직원이 없습니다. 인사 담당자에게 계정 ID나 이메일 등록을 요청해 주세요.',
  ],
  left: ['Your access ended with your last working day.', '마지막 근무일이 지나 로그인할 수 없습니다.'],
  'several-roles': [
    'Your account has roles that exclude each other. Ask your administrator to leave one.',
    '계정에 함께 쓸 수 없는 역할이 여러 개 있습니다. 관리자에게 문의해 주세요.',
  ],
  'not-begun-here': [
    'That sign-in is over, or began in another browser. Sign in again.',
    '만료되었거나 다른 브라우저에서 시작한 로그인입니다. 다시 로그인해 주세요.',
  ],
  'issuer-refused': [
    'Your company’s sign-in service did not confirm the sign-in. Try again.',
    '회사 로그인 서비스에서 로그인을 확인해 주지 않았습니다. 다시 시도해 주세요.',
  ],
  'issuer-away': [
    'Your company’s sign-in service does not answer. Try again shortly.',
    '회사 로그인 서비스가 응답하지 않습니다. 잠시 후 다시 시도해 주세요.',
  ],
  other: [
    'The sign-in could not be completed. Try again shortly.',
    '로그인을 마치지 못했습니다. 잠시 후 다시 시도해 주세요.',
  ],
} satisfies Phrases;

const turnedAwayText = (why: string) =>
  translator(TURNED_AWAY)(Object.hasOwn(TURNED_AWAY, why) ? (why as keyof typeof TURNED_AWAY) : 'other');

function KeyForm({ problem, isMain }: { problem?: Problem; isMain?: boolean }) {
  const [key, setKey] = useState('');
  const attempt = useAction();
  return (
    <Form onSubmit={() => attempt.run(() => signIn(key.trim()))}>
      <Input kind="secret" label={t('key')} hint={t('hint')} value={key} onValue={setKey} required />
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
    <button class="primary" onClick={signInAtCompany}>
      {t('company')}
    </button>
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

export function SignInPage({ problem }: { problem?: Problem }) {
  const { waiting, turnedAway } = useStore(session);
  const company = useStore(hasCompanySignIn);
  return (
    <main class="sign-in">
      <div class="card-head">
        <Brand />
        <LanguageSwitch />
      </div>
      <div class="card ways-in">
        {waiting ? (
          <Waiting problem={problem} />
        ) : (
          <>
            <PageHead title={t('signIn')} />
            {company ? <CompanyForm problem={problem} turnedAway={turnedAway} /> : <KeyForm problem={problem} isMain />}
          </>
        )}
      </div>
    </main>
  );
}
