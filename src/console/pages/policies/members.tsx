// Who is in a policy: its members, one employee's policies, and the dialogs that both use.
import { api } from '../../api/client.js';
import { usePages, useSettled } from '../../api/hooks.js';
import type { Answer, Body } from '../../api/routes.js';
import { changesOf, useSeen } from '../../api/seen.js';
import type { Employee, Membership } from '../../api/types.js';
import { policyLink } from '../../route.js';
import { may } from '../../session.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Form, Input, TeamPicker, useFields } from '../../ui/fields.js';
import { Badge, Card } from '../../ui/layout.js';
import { ListTable, Table } from '../../ui/table.js';
import { ChangeDialog } from '../employees/change-dialog.js';
import { whomColumn } from '../year/parts.js';
import { PreviewButton, usePreview, whomOf } from '../year/preview.js';
import { PolicyPicker, useGrantStart } from './fields.js';
import { membershipText } from './sentences.js';

const t = translator({
  firstDay: ['Member from', '적용 시작일'],
  lastDay: ['Member until', '적용 종료일'],
  datesHint: [
    'They get the grants that fall due between these dates. To end the policy for them and keep what they got, give a last day.',
    '이 기간에 발생하는 휴가를 부여합니다. 이미 받은 휴가는 두고 적용만 끝내려면 종료일을 입력하세요.',
  ],
  notMember: ['not a member', '적용 안 됨'],
  join: ['Add to a policy', '정책 적용'],
  dates: ['Change or end', '변경·종료'],
  removeHint: [
    'This takes back every grant that the policy gave them. It is refused if their leave depends on one. To keep the grants, end the membership instead.',
    '이 정책으로 부여한 휴가를 모두 회수합니다. 그 휴가를 이미 신청했거나 썼다면 삭제할 수 없습니다. 받은 휴가를 두려면 삭제하지 말고 종료하세요.',
  ],

  addMembers: ['Add members', '대상자 추가'],
  isMember: ['They are a member already.', '이미 대상자입니다.'],
  add: ['Add', '추가'],
  addNote: [
    'Each gets the grants that have fallen due since their date, and the later ones.',
    '적용 시작일 이후 이미 발생한 휴가와 앞으로 발생할 휴가를 부여합니다.',
  ],
  search: ['Name or ID', '이름 또는 사번'],
  nobody: ['No member is listed.', '대상자가 없습니다.'],
});

type NewMember = Answer<'/v1/policies/{name}/members', 'post'>['items'][number];

const PATH = '/v1/employees/{employeeId}/policies/{name}';

interface MembershipProps {
  employeeId: string;
  membership: Membership;
  /** What a row of the list is called. */
  label: string;
}

/** Gives the request that sets the dates. `seen` is what the person knew of the employee's policies. */
function useMembershipChange(employeeId: string, name: string, seen: Membership[], body: Body<typeof PATH, 'put'>) {
  const { precondition } = useSeen('/v1/employees/{employeeId}', { employeeId }, { policies: seen });
  const changesIn = changesOf(({ policies }: Pick<Employee, 'policies'>) => {
    const membership = policies?.find((each) => each.name === name);
    return `${name}: ${membership ? membershipText(membership) : t('notMember')}`;
  });
  return async (dryRun: boolean) =>
    api.put(PATH, { params: { employeeId, name, dryRun }, body, ...(await precondition(changesIn)) });
}

function DatesDialog({
  employeeId,
  membership: { name, from, to },
  title,
}: Omit<MembershipProps, 'label'> & { title: string }) {
  const { values, bind } = useFields({ from, to: to ?? '' });
  const send = useMembershipChange(employeeId, name, [{ name, from, to }], values);
  return (
    <ChangeDialog title={title} send={send} values={values}>
      <p class="muted">{t('datesHint')}</p>
      <div class="pair">
        <Input kind="date" label={t('firstDay')} {...bind('from')} required />
        <Input kind="date" label={t('lastDay')} {...bind('to')} optional />
      </div>
    </ChangeDialog>
  );
}

function MembershipActions({ employeeId, membership, label }: MembershipProps) {
  const dates = `${t('dates')}: ${label}`;
  const removal = `${word('remove')}: ${label}`;
  const remove = (dryRun: boolean) => api.delete(PATH, { params: { employeeId, name: membership.name, dryRun } });
  return (
    <div class="buttons end">
      <DialogButton
        aria-label={dates}
        dialog={<DatesDialog title={dates} employeeId={employeeId} membership={membership} />}
      >
        {t('dates')}
      </DialogButton>
      <DialogButton
        aria-label={removal}
        dialog={
          <ChangeDialog title={removal} submit={word('remove')} send={remove}>
            <p>{t('removeHint')}</p>
          </ChangeDialog>
        }
      >
        {word('remove')}
      </DialogButton>
    </div>
  );
}

function JoinDialog({ employeeId, hiredOn, policies = [] }: Employee) {
  const { values, bind } = useFields({ name: '' });
  const start = useGrantStart();
  const body = { from: start.dateFor(hiredOn) };
  const send = useMembershipChange(employeeId, values.name, policies, body);
  return (
    <ChangeDialog title={t('join')} send={send} values={[values, body]}>
      <PolicyPicker {...bind('name')} except={policies.map(({ name }) => name)} />
      {start.fields}
    </ChangeDialog>
  );
}

/** Only HR sees it while it is empty. */
export function EmployeePolicies({ employee }: { employee: Employee }) {
  const { employeeId, hiredOn, policies = [] } = employee;
  const mayChange = may('keep-records');
  const mayJoin = mayChange && hiredOn !== null;
  if (policies.length === 0 && !mayJoin) return null;
  return (
    <Card
      title={word('policies')}
      actions={mayJoin && <DialogButton dialog={<JoinDialog {...employee} />}>{t('join')}</DialogButton>}
    >
      {policies.length > 0 && (
        <Table
          terse
          rows={policies}
          columns={[
            { title: word('name'), cell: ({ name }) => (may('manage') ? <a href={policyLink(name)}>{name}</a> : name) },
            { title: word('period'), cell: membershipText },
            mayChange && {
              title: word('actions'),
              class: 'row-actions',
              cell: (each) => <MembershipActions employeeId={employeeId} membership={each} label={each.name} />,
            },
          ]}
        />
      )}
    </Card>
  );
}

export function AddMembers({ name }: { name: string }) {
  const { values, bind } = useFields({ team: '' });
  const start = useGrantStart();
  const { preview, busy, status } = usePreview('policy-members');
  const body = { team: values.team || null, from: start.dateFor('hiredOn') };
  const showPreview = () =>
    preview<NewMember>({
      title: [t('addMembers'), name, values.team || word('allTeams')].join(' · '),
      submit: t('add'),
      note: t('addNote'),
      send: (sending, idempotencyKey) =>
        api.post('/v1/policies/{name}/members', {
          params: { name },
          body: { ...body, ...whomOf(sending) },
          idempotencyKey,
        }),
      whyUnchanged: () => t('isMember'),
      describe: ({ from, to }) => from && membershipText({ from, to }),
    });
  return (
    <Card title={t('addMembers')}>
      <Form onSubmit={showPreview}>
        <TeamPicker {...bind('team')} />
        {start.fields}
        <PreviewButton busy={busy} />
        {status}
      </Form>
    </Card>
  );
}

export function Members({ name, count }: { name: string; count: number }) {
  const { values, bind } = useFields({ search: '' });
  const search = useSettled(values.search.trim());
  return (
    <Card title={word('members')} actions={<Badge tone="plain">{formatNumber(count)}</Badge>}>
      {count > 0 && (
        <div class="filters">
          <Input kind="search" label={t('search')} {...bind('search')} />
        </div>
      )}
      <ListTable
        terse
        from={usePages('/v1/policies/{name}/members', { name, search })}
        empty={t('nobody')}
        columns={[
          whomColumn(),
          { title: word('period'), cell: membershipText },
          {
            title: word('actions'),
            class: 'row-actions',
            cell: ({ employeeId, name: employeeName, from, to }) => (
              <MembershipActions
                employeeId={employeeId}
                membership={{ name, from, to }}
                label={employeeName ?? employeeId}
              />
            ),
          },
        ]}
      />
    </Card>
  );
}
