// One policy's page: its terms beside what they grant, and its members. Without an id, it makes a new policy.
import { useState } from 'preact/hooks';
import { api, refresh } from '../../api/client.js';
import { useAction, useAnswer } from '../../api/hooks.js';
import { isSame, useSeen } from '../../api/seen.js';
import type { Policy, PolicyInput } from '../../api/types.js';
import { addDays } from '../../dates.js';
import { useDraft } from '../../draft.js';
import { linkTo, policyLink, type PageProps } from '../../route.js';
import { today } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { say, translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Form, Input, Select } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { WorkProgress } from '../../ui/progress.js';
import { Loaded, ProblemNote } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { announce } from '../../ui/toast.js';
import { EXAMPLES } from './examples.js';
import { PolicyFields, policyOf, valuesOf } from './form.js';
import { AddMembers, Members } from './members.js';
import { PolicyPreview } from './preview.js';
import { detailsOf, summaryOf } from './sentences.js';
import './policies.css';

const t = translator({
  new: ['New policy', '새 정책'],
  lead: ['Nobody gets leave from it until you add them as members.', '대상자를 추가해야 휴가가 부여됩니다.'],
  terms: ['Terms', '정책 내용'],
  example: ['Start from an example', '예시에서 시작'],
  noExample: ['None', '선택 안 함'],
  exampleHint: [
    'These are examples, and none is a country’s law.',
    '참고용 예시이며, 어느 나라의 법정 기준도 아닙니다.',
  ],
  sinceHint: [
    'Earlier grants keep their size. Making later ones smaller can overdraw those who have booked them.',
    '이 날짜 전의 부여분은 그대로 둡니다. 이후 부여분을 줄이면 이미 신청한 직원은 초과 사용이 될 수 있습니다.',
  ],
  unsaved: [
    'These changes are not saved yet. This tab keeps them for you.',
    '아직 저장하지 않았습니다. 입력한 내용은 이 탭에 보관됩니다.',
  ],
  discard: ['Discard my changes', '입력 내용 버리기'],
  earlier: ['Earlier terms', '변경 전 내용'],
  until: ['For grants due until', '이 날짜까지의 부여분'],
  delete: ['Delete', '삭제'],
  deleteTitle: ['Delete {name}', '{name} 삭제'],
  deleteHint: [
    'A policy can be deleted once it has no members, and no defaults for new hires name it.',
    '대상자가 없고 신규 입사자 기본 설정에도 없는 정책만 삭제할 수 있습니다.',
  ],
  deleted: ['{name} is deleted.', '{name} 정책을 삭제했습니다.'],
});

const PATH = '/v1/policies/{name}';

const PLAIN: PolicyInput = { leaveType: '', steps: [{ afterMonths: 0, days: 1 }] };

/** An example's type is not taken over: summer leave, say, should not end up as annual leave unnoticed. */
const startFrom = (example: string, leaveType = '') => valuesOf({ ...(EXAMPLES[example]?.policy ?? PLAIN), leaveType });

function formOf(stored?: Policy) {
  const tomorrow = addDays(today(), 1);
  return {
    name: stored?.name ?? '',
    example: '',
    // Terms that are yet to begin stay so, unless the person moves them.
    since: stored?.since && stored.since > tomorrow ? stored.since : tomorrow,
    terms: stored ? valuesOf(stored) : startFrom(''),
    /** The policy that the person began from. */
    seen: stored,
  };
}
type PolicyForm = ReturnType<typeof formOf>;

const termsText = (policy: PolicyInput) => `${summaryOf(policy)} ${detailsOf(policy)}`;

/** Its members are no part of what the editor replaces. */
const changesIn = (seen: Policy, latest: Policy) =>
  isSame({ ...seen, members: latest.members }, latest) ? [] : [termsText(latest)];

function Editor({ stored }: { stored?: Policy }) {
  const [draft, keepDraft] = useDraft<PolicyForm>(`policy ${stored?.name ?? ''}`);
  // The page has the old terms until it has loaded again.
  const [saved, setSaved] = useState<{ policy: Policy; replaces: Policy }>();
  const form = draft ?? formOf(saved && saved.replaces === stored ? saved.policy : stored);
  const change = (changes: Partial<PolicyForm>) => keepDraft({ ...form, ...changes });
  const bind = (field: 'name' | 'since') => ({
    value: form[field],
    onValue: (value: string) => change({ [field]: value }),
  });
  const params = { name: form.name.trim() };
  const { precondition } = useSeen(PATH, params, form.seen);
  const { busy, problem, run } = useAction();
  const hasMembers = Boolean(stored?.members);
  const policy = policyOf(form.terms);

  function discard() {
    keepDraft(null);
    refresh();
  }

  async function save() {
    const body = { ...policy, since: hasMembers ? form.since : undefined };
    const answer = await api.put(PATH, { params, body, ...(await precondition(changesIn)) });
    keepDraft(null);
    announce(word('saved'));
    if (stored) {
      setSaved({ policy: answer, replaces: stored });
      refresh();
    } else location.hash = policyLink(answer.name);
  }

  return (
    <div class="columns policy-editor">
      <Card title={t('terms')}>
        <Form onSubmit={() => run(save)}>
          {!stored && (
            <>
              <Select
                label={t('example')}
                hint={t('exampleHint')}
                blank={t('noExample')}
                options={Object.entries(EXAMPLES).map(([file, { title }]) => [file, say(title)])}
                value={form.example}
                onValue={(example) => change({ example, terms: startFrom(example, form.terms.leaveType) })}
              />
              <Input label={word('name')} {...bind('name')} required />
            </>
          )}
          <PolicyFields values={form.terms} onValues={(terms) => change({ terms })} hasMembers={hasMembers} />
          {hasMembers && <Input kind="date" label={word('since')} hint={t('sinceHint')} {...bind('since')} required />}
          {busy && hasMembers ? <WorkProgress work="accrual" /> : <ProblemNote problem={problem} />}
          {draft && <p class="muted">{t('unsaved')}</p>}
          <div class="buttons">
            <button class="primary" aria-busy={busy}>
              {word('save')}
            </button>
            {draft && (
              <button type="button" onClick={discard}>
                {t('discard')}
              </button>
            )}
          </div>
        </Form>
      </Card>
      <PolicyPreview policy={policy} />
    </div>
  );
}

/** The editor shows only the last terms. */
function EarlierTerms({ policy }: { policy: Policy }) {
  const rows = policy.versions.flatMap((version, index) => {
    const next = policy.versions[index + 1]?.since;
    return next ? { terms: { ...policy, ...version }, until: addDays(next, -1) } : [];
  });
  if (rows.length === 0) return null;
  return (
    <Card title={t('earlier')}>
      <Table
        rows={rows}
        columns={[
          { title: t('until'), cell: ({ until }) => formatDate(until) },
          { title: t('terms'), cell: ({ terms }) => termsText(terms) },
        ]}
      />
    </Card>
  );
}

function DeleteDialog({ name }: { name: string }) {
  async function remove() {
    await api.delete(PATH, { params: { name } });
    location.hash = linkTo('policies');
    return t('deleted', { name });
  }
  return (
    <FormDialog title={t('deleteTitle', { name })} submit={t('delete')} onSubmit={remove} dangerous>
      <p>{t('deleteHint')}</p>
    </FormDialog>
  );
}

const StoredPolicy = ({ name }: { name: string }) => (
  <Loaded from={useAnswer(PATH, { name })}>
    {(policy) => (
      <>
        <PageHead
          title={policy.name}
          actions={<DialogButton dialog={<DeleteDialog name={name} />}>{t('delete')}</DialogButton>}
        />
        <Editor stored={policy} />
        <div class="columns">
          <Members name={policy.name} count={policy.members} />
          <AddMembers name={policy.name} />
        </div>
        <EarlierTerms policy={policy} />
      </>
    )}
  </Loaded>
);

export const PolicyPage = ({ params: { id } }: PageProps) =>
  id ? (
    <StoredPolicy name={id} />
  ) : (
    <>
      <PageHead title={t('new')}>{t('lead')}</PageHead>
      <Editor />
    </>
  );
