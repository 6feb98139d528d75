// The steps that take a new installation into use, each with what the server knows of it.
import type { Phrase } from '../../base/sentences/reader.js';
import { api } from '../api/client.js';
import { useAnswer } from '../api/hooks.js';
import { useOccasional } from '../api/occasional.js';
import type { Answer } from '../api/routes.js';
import { linkTo } from '../route.js';
import { may } from '../session.js';
import { formatNumber } from '../text/format.js';
import { say, translator } from '../text/language.js';
import { word } from '../text/words.js';
import { Badge, Card, PageHead, type Tone } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import './set-up.css';

const t = translator({
  lead: [
    'Take these steps in order. Leavebook marks each one as done by itself, and you can come back here from the menu.',
    '아래 순서대로 준비하세요. 마친 단계는 자동으로 완료 표시되며, 이 화면은 메뉴에서 언제든 다시 열 수 있습니다.',
  ],
  records: ['Your company’s leave', '휴가 자료 준비'],
  connections: ['Connections', '시스템 연결'],
  settings: [
    'A setting is an environment variable, or a line in the file .env. Restart Leavebook after changing one.',
    '설정 값은 환경 변수나 .env 파일에 넣습니다. 바꾼 뒤에는 Leavebook을 다시 시작하세요.',
  ],
  byAdministrator: [
    'Your administrator connects the approval system, sign-in and mail.',
    '결재 시스템, 로그인, 메일 연결은 관리자가 설정합니다.',
  ],
  done: ['Done', '완료'],
  toDo: ['To do', '할 일'],
  optional: ['If you need it', '필요한 경우'],
});

type SetUp = Answer<'/v1/set-up'>;

const TONES = { done: 'good', toDo: 'warn', optional: 'plain' } satisfies Record<string, Tone>;

interface Progress {
  state: keyof typeof TONES;
  /** What the server found. */
  found: string;
}

interface Step {
  title: Phrase;
  why: Phrase;
  progress: (setUp: SetUp) => Progress;
  links?: [label: Phrase, href: string][];
  settings?: [purpose: Phrase, names: string[]][];
}

const progress =
  (state: Progress['state']) =>
  (found: Phrase, count = 0): Progress => ({ state, found: say(found, { count: formatNumber(count) }) });
const done = progress('done');
const toDo = progress('toDo');
const optional = progress('optional');

const importLink = (table: string) => linkTo('files', { table });

const RECORD_STEPS: Step[] = [
  {
    title: ['Check the leave types and rules', '휴가 종류와 규정 확인'],
    why: [
      'Requests and files can name only the types that exist, so add your own first.',
      '등록된 휴가 종류만 신청하거나 파일로 가져올 수 있으므로, 회사 고유의 휴가를 먼저 추가하세요.',
    ],
    progress: ({ hasOwnRules }) =>
      hasOwnRules
        ? done(['You have types or rules of your own.', '회사에 맞게 바꾼 종류나 규정이 있습니다.'])
        : optional(['The built-in types are ready to use.', '기본 휴가 종류는 바로 쓸 수 있습니다.']),
    links: [[['Open the types and rules', '휴가 종류·규정 열기'], linkTo('leave-types')]],
  },
  {
    title: ['Add the company’s holidays', '회사 휴일 등록'],
    why: [
      'A holiday costs no leave, so enter days such as your founding day before any leave.',
      '휴일은 휴가 일수에서 빠지므로, 창립기념일 같은 회사 휴일을 휴가보다 먼저 등록하세요.',
    ],
    progress({ knowsPublicHolidays, holidayChanges }) {
      if (!knowsPublicHolidays)
        return toDo([
          'This year’s public holidays are not known, so leave is refused until you import them.',
          '올해 공휴일 정보가 없어, 가져오기 전에는 휴가를 신청할 수 없습니다.',
        ]);
      return holidayChanges > 0
        ? done(['Holidays that you added or changed: {count}.', '추가하거나 바꾼 휴일: {count}일'], holidayChanges)
        : optional(['You have added none to the built-in calendar.', '기본 달력에 추가한 휴일이 없습니다.']);
    },
    links: [
      [['Open the holidays', '휴일 열기'], linkTo('holidays')],
      [['Import holidays', '휴일 가져오기'], importLink('holidays')],
    ],
  },
  {
    title: ['Add the employees', '직원 등록'],
    why: [
      'Their hire dates and work weeks decide what leave they earn, and what a day off costs.',
      '입사일과 근무 요일에 따라 발생하는 휴가와 차감되는 일수가 정해집니다.',
    ],
    progress: ({ employees }) =>
      employees > 0
        ? done(['Employees: {count}.', '등록된 직원: {count}명'], employees)
        : toDo(['There are no employees yet.', '아직 등록된 직원이 없습니다.']),
    links: [
      [['Import employees', '직원 명단 가져오기'], importLink('employees')],
      [['Add them one by one', '한 명씩 등록'], linkTo('employees')],
    ],
  },
  {
    title: ['Choose how leave is granted', '휴가 부여 방식 선택'],
    why: [
      'Nobody can take annual leave until Korean statutory leave, a policy of your own or an opening balance gives them days. Start automatic grants from your first day with Leavebook, and bring in what came before in the next step.',
      '법정 연차 자동 부여, 회사의 부여 정책, 기존 잔여 일수 중 하나로 일수를 받아야 연차를 쓸 수 있습니다. 자동 부여는 도입일부터 시작하고, 그 전에 발생한 일수는 다음 단계에서 가져오세요.',
    ],
    progress({ employees, employeesWithoutLeave }) {
      if (employees === 0) return toDo(['Add the employees first.', '직원을 먼저 등록하세요.']);
      return employeesWithoutLeave > 0
        ? toDo(['Employees who get no leave: {count}.', '부여받는 휴가가 없는 직원: {count}명'], employeesWithoutLeave)
        : done(['Every employee gets leave.', '모든 직원이 휴가를 부여받습니다.']);
    },
    links: [
      [['Give leave to those who have none', '휴가가 없는 직원에게 부여'], linkTo('attention')],
      [['Set policies and defaults for new hires', '부여 정책·신규 입사자 기본 설정'], linkTo('policies')],
    ],
  },
  {
    title: ['Bring in the opening balances', '기존 잔여 일수 가져오기'],
    why: [
      'What was granted and used before Leavebook comes from your spreadsheet, so that each balance starts right.',
      '도입 전에 부여하고 사용한 일수를 엑셀에서 가져와야 잔여 일수가 맞게 시작됩니다.',
    ],
    progress({ employeesWithoutOpeningBalance: count, hasEnteredPermits }) {
      if (count > 0)
        return toDo(
          [
            'Employees hired before their automatic grants began, who have no annual leave until you import it: {count}.',
            '자동 부여 시작일 전에 입사하여, 잔여 일수를 가져와야 연차를 쓸 수 있는 직원: {count}명',
          ],
          count,
        );
      return hasEnteredPermits
        ? done(['Days have been imported or granted by hand.', '가져오거나 직접 부여한 일수가 있습니다.'])
        : optional([
            'None have been imported. Leave that fell due before automatic grants began is missing until you import it.',
            '가져온 일수가 없습니다. 자동 부여 시작일 전에 발생한 올해 연차는 가져와야 쓸 수 있습니다.',
          ]);
    },
    links: [[['Import opening balances', '잔여 일수 가져오기'], importLink('permits')]],
  },
  {
    title: ['Bring in the leave that is already booked', '이미 신청된 휴가 가져오기'],
    why: [
      'Leave that is approved or still waiting must be here, or its days could be spent twice.',
      '승인되었거나 결재 중인 휴가를 가져와야 같은 일수를 두 번 쓰는 일이 없습니다.',
    ],
    progress: ({ hasPlans }) =>
      hasPlans
        ? done(['There are plans.', '신청 내역이 있습니다.'])
        : optional(['There are no plans yet.', '아직 신청 내역이 없습니다.']),
    links: [[['Import leave plans', '휴가 신청 가져오기'], importLink('leave-plans')]],
  },
];

const CONNECTION_STEPS: Step[] = [
  {
    title: ['Connect the approval system', '결재 시스템 연결'],
    why: [
      'Its decisions then approve and reject leave here. Without one, HR decides each request under Needs attention.',
      '연결하면 결재 결과가 휴가에 자동으로 반영됩니다. 연결하지 않으면 인사 담당자가 ‘확인 필요’에서 직접 승인합니다.',
    ],
    progress({ hasApprovalMessages, hasApprovalSettings }) {
      if (hasApprovalMessages) return done(['Its messages have arrived.', '결재 메시지를 받았습니다.']);
      return hasApprovalSettings
        ? toDo([
            'It has settings, but no readable message has arrived. Send a trial request through it.',
            '설정은 되어 있지만 정상적으로 받은 메시지가 없습니다. 시험 삼아 결재를 한 건 올려 보세요.',
          ])
        : optional(['None is connected.', '연결된 결재 시스템이 없습니다.']);
    },
    settings: [
      [['Lark, Hiworks or your own connector', '라크, 하이웍스 또는 자체 커넥터'], ['APPROVAL_CONNECTOR']],
      [['Decisions as callbacks', '콜백으로 결재 결과 받기'], ['APPROVAL_HOOK_SECRET']],
      [['Decisions through RabbitMQ', '메시지 브로커로 결재 결과 받기'], ['AMQP_URL']],
      [['Sending requests to it', '결재 요청 보내기'], ['APPROVAL_SERVICE_URL']],
    ],
  },
  {
    title: ['Let people sign in', '로그인 방법 준비'],
    why: [
      'HR and employees each need a way in of their own: the company’s sign-in, or a key.',
      '인사 담당자와 직원이 각자 접속하려면 회사 계정 로그인이나 개인별 키가 필요합니다.',
    ],
    progress({ hasCompanySignIn, keys }) {
      if (hasCompanySignIn) return done(['Company sign-in is set.', '회사 계정 로그인이 설정되어 있습니다.']);
      return keys > 0
        ? done(['Keys in force: {count}.', '사용 중인 키: {count}개'], keys)
        : toDo(['Nobody has a key but the administrator.', '관리자 키 외에는 발급된 키가 없습니다.']);
    },
    links: [[['Make a key', '키 만들기'], linkTo('keys')]],
    settings: [
      [
        ['Company sign-in', '회사 계정 로그인'],
        ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET', 'PUBLIC_URL'],
      ],
    ],
  },
  {
    title: ['Turn on mail', '메일 발송 설정'],
    why: [
      'Mail tells employees of decisions and of unused leave, and HR of what needs attention.',
      '직원에게는 결재 결과와 연차 사용 촉진 통지를, 인사 담당자에게는 확인할 일을 메일로 알립니다.',
    ],
    progress({ hasMail, employeesWithEmail: count }) {
      if (!hasMail) return optional(['Mail is off.', '메일을 보내지 않고 있습니다.']);
      return count > 0
        ? done(
            ['Mail is on. Employees with an address: {count}.', '메일이 켜져 있습니다. 주소가 있는 직원: {count}명'],
            count,
          )
        : toDo(['Mail is on, but no employee has an address.', '메일은 켜져 있지만 주소가 등록된 직원이 없습니다.']);
    },
    links: [[['Open webhooks and mail', '웹훅·메일 열기'], linkTo('notifications')]],
    settings: [
      [
        ['Mail server', '메일 서버'],
        ['SMTP_URL', 'MAIL_FROM', 'PUBLIC_URL'],
      ],
      [['HR’s address', '인사 담당자 주소'], ['HR_EMAIL']],
    ],
  },
];

function StepItem({ step, setUp }: { step: Step; setUp: SetUp }) {
  const { state, found } = step.progress(setUp);
  return (
    <li>
      <h3>{say(step.title)}</h3>
      <p class="muted">{say(step.why)}</p>
      <p>
        <Badge tone={TONES[state]}>{t(state)}</Badge> {found}
      </p>
      {step.settings?.map(([purpose, names]) => (
        <small>
          {say(purpose)}: <code>{names.join(', ')}</code>
        </small>
      ))}
      {step.links && (
        <div class="buttons">
          {step.links.map(([label, href]) => (
            <a class="button" href={href}>
              {say(label)}
            </a>
          ))}
        </div>
      )}
    </li>
  );
}

const Steps = ({ steps, setUp }: { steps: Step[]; setUp: SetUp }) => (
  <ol class="set-up-steps">
    {steps.map((step) => (
      <StepItem step={step} setUp={setUp} />
    ))}
  </ol>
);

export const SetUpPage = () => (
  <>
    <PageHead title={word('gettingStarted')}>{t('lead')}</PageHead>
    <Loaded from={useAnswer('/v1/set-up')}>
      {(setUp) => (
        <>
          <Card title={t('records')}>
            <Steps steps={RECORD_STEPS} setUp={setUp} />
          </Card>
          {may('administer') ? (
            <Card title={t('connections')}>
              <p class="muted">{t('settings')}</p>
              <Steps steps={CONNECTION_STEPS} setUp={setUp} />
            </Card>
          ) : (
            <p class="muted">{t('byAdministrator')}</p>
          )}
        </>
      )}
    </Loaded>
  </>
);

const hasNoPlans = async () => !(await api.get('/v1/set-up')).hasPlans;

/** If so, this page is home. It is asked on coming home, and is undefined until the server has said. */
export function useIsNewInstallation(isAtHome: boolean): boolean | undefined {
  const isNew = useOccasional(may('manage') && isAtHome && 'home', hasNoPlans, false);
  return may('manage') && isNew;
}
