import { useState } from 'preact/hooks';
import type { Problem } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { signIn } from '../session.js';
import { translator } from '../text/language.js';
import { Brand, LanguageSwitch } from '../ui/brand.js';
import { Form, Input } from '../ui/fields.js';
import { PageHead } from '../ui/layout.js';
import { ProblemNote } from '../ui/states.js';

const t = translator({
  signIn: ['Sign in', '로그인'],
  key: ['API key or token', 'API 키 또는 토큰'],
  hint: [
    'Your administrator can give you one. It is kept only in this tab.',
    '키는 관리자에게 받을 수 있습니다. 입력한 키는 이 탭에만 보관됩니다.',
  ],
});

export function SignInPage({ problem }: { problem?: Problem }) {
  const [key, setKey] = useState('');
  const attempt = useAction();
  return (
    <main class="sign-in">
      <div class="card-head">
        <Brand />
        <LanguageSwitch />
      </div>
      <div class="card">
        <Form onSubmit={() => attempt.run(() => signIn(key.trim()))}>
          <PageHead title={t('signIn')} />
          <Input kind="secret" label={t('key')} hint={t('hint')} value={key} onValue={setKey} required />
          {!attempt.busy && <ProblemNote problem={attempt.problem ?? problem} />}
          <button class="primary" aria-busy={attempt.busy}>
            {t('signIn')}
          </button>
        </Form>
      </div>
    </main>
  );
}
