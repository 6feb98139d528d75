// Why a request is refused, by the problem's `code`, or by `code/why`. Each names its values, and says what to do.
// The value `words` is a piece of English for the problem's `detail`, and is not sent by itself.
import type { FieldError } from './fields.js';
import { RULE_PROBLEMS } from './company-rules.js';
import { MEANINGS, type ProblemCode } from './problem-codes.js';
import { NOT_FOUND } from './problem-not-found.js';
import { API, sentenceFor, type Formats, type Sentences, type ValuesOf } from './reader.js';

const planIs = <Advice extends string>(advice: Advice) =>
  [`The plan is {planStatus:status}. ${advice}`, '신청이 {planStatus:status} 상태여서 할 수 없는 작업입니다.'] as const;

interface Shortfall {
  leaveType: string;
  requested: number;
  available: number;
  advanceDays: number;
  date: string;
  runsOut: Parameters<Formats['permit']>[0] | null;
}

interface OverLimit {
  leaveType: string;
  limit: { days: number; per: string; pieces?: number | null };
  requested: number;
  available: number;
  until: string | null;
  eventDate: string | null;
}

interface Employment {
  hiredOn: string | null;
  lastWorkingDay: string | null;
}

interface FileErrors {
  errors: { row: number; column: string | null; message: string }[];
  sheet?: string;
  /** By field. */
  headings?: Record<string, string>;
}

const firstMessage = ({ errors }: FileErrors) => ({ message: errors[0]?.message ?? '' });

const SEND_AGAIN = 'send the request again, with the same Idempotency-Key or approvalId.';

/** Advice that only a program's author can act on. A person is told what the code means instead. */
const FOR_THE_API = {
  'no-approval-service':
    'No approval service that Leavebook can ask for a document is set up. Give an approvalId, or set up a service or connector that creates documents.',
  'unauthenticated/no-credential': 'Send an API key or token in the header Authorization: Bearer <key>.',
  'unauthenticated/bad-token': 'The token is not valid ({words}). Get a new one.',
  'unauthenticated/bad-signature': 'The callback has no valid signature or token. Check the secret on both sides.',
  'forbidden/role': 'This needs the role {words}.',
  'forbidden/approval-id':
    'An employee cannot give an approvalId, which could be another’s document. Use requestApproval, or leave it out.',
  'too-large': 'The body is over this route’s limit of {maxBytes:number} bytes. Send less at once.',
  'unsupported-media-type': 'Send the body with the header Content-Type: {contentType}.',
  'unsupported-media-type/encoding': 'Send the body in another way: {words}.',
  'not-found/no-route': 'There is no {method} at this path. /docs lists the routes.',
  'not-found/no-hook': 'There is no hook at this path.',
  'idempotency-key-reused':
    'This Idempotency-Key came with another path or body before. Use a new key for a new request.',
  'cursor-expired/deleted':
    'Events after this cursor have been deleted. Read the plans afresh, then follow the event feed without a cursor.',
  'cursor-expired/restored':
    'This cursor is from another database, or a restore has undone the events before it. Read the plans afresh, then follow the event feed without a cursor.',
  'rate-limited': 'An employee may send {limit:number} requests a minute. Wait as long as Retry-After says.',
  unavailable: `The database is away or overloaded. Wait, then ${SEND_AGAIN}`,
  'unavailable/callback-unchecked': 'The callback could not be checked. Send it again.',
  'unavailable/hook-full':
    'This callback cannot be read, and the room for such callbacks is full. Send it again once an operator has settled them.',
  internal: 'Leavebook met a fault of its own. Its log has the cause, under the X-Request-Id of this answer.',
} as const;

const withMeanings = Object.fromEntries(
  Object.entries(FOR_THE_API).map(([key, advice]) => [key, [...MEANINGS[key.split('/')[0] as ProblemCode], advice]]),
) as { [Key in keyof typeof FOR_THE_API]: [string, string, (typeof FOR_THE_API)[Key]] };

export const PROBLEMS = {
  ...withMeanings,
  ...RULE_PROBLEMS,
  ...NOT_FOUND,

  // Plans
  overlap: [
    'Another plan {planId:id} already has that time on {date:date}. Cancel that plan, or choose other dates.',
    '{date:date}에 이미 다른 신청이 있습니다.',
  ],
  // As 0.2 stored it, without a `why`.
  'wrong-status': planIs('That does not allow this.'),
  'wrong-status/not-planned': planIs('This is only for a Planned one, which has no document.'),
  'wrong-status/not-live': planIs('It holds nothing, so there is nothing to cancel.'),
  'wrong-status/not-approved': planIs(
    'Only an Approved one needs a second approval. Cancel a waiting one, and submit again.',
  ),
  'wrong-status/final': planIs('A plan of this kind is then final. Submit a new plan instead.'),
  'stale-version': [
    'The plan has changed since you opened it, and is now {planStatus:status}. Nothing was done. Look at it again first.',
    '화면을 연 뒤에 신청이 바뀌어 지금은 {planStatus:status} 상태입니다. 아무것도 처리하지 않았으니 내용을 다시 확인해 주세요.',
    'The plan has changed since you read it: it is {planStatus:status}, at version {version:digits}. Read it again first.',
  ],
  'change-pending': (values: { planId: string } | { employeeId: string; limit: number }, reader) =>
    'limit' in values
      ? reader.say(
          [
            '{employeeId} already has {limit:number} changes waiting. Wait for a decision, or cancel one.',
            '변경 신청은 {limit:number}건까지 동시에 올릴 수 있습니다. 결과를 기다리거나 하나를 취소해 주세요.',
          ],
          values,
        )
      : reader.say(
          [
            'A change or cancel request {planId:id} for this plan is already waiting. Wait for its decision, or cancel it.',
            MEANINGS['change-pending'][1],
          ],
          values,
        ),
  'no-working-days': [
    'Those dates and times hold no working time. Check the holidays and the work week.',
    MEANINGS['no-working-days'][1],
  ],
  'leave-days-mismatch/days': [
    'Those dates count as {expected:exactDays}, not {given:number}. Correct the amount or leave it out, or check the holidays and the schedule.',
    '계산한 일수는 {expected:exactDays}로, 적힌 일수와 다릅니다.',
  ],
  'leave-days-mismatch/hours': [
    'Those dates count as {expected:hours}, not {given:number}. Correct the amount or leave it out, or check the holidays and the schedule.',
    '계산한 시간({expected:hours})이 적힌 시간과 다릅니다.',
  ],
  'calendar-not-covered': [
    'The holidays of {year:digits} in {region} are not known yet. HR can import them.',
    '{region} {year:digits}년 휴일 정보가 아직 없습니다. 인사 담당자가 그해 휴일을 파일로 가져오면 됩니다.',
    'There are no holidays for {region} in {year:digits}, so days cannot be counted. Import them with completeYear={year:digits} first.',
  ],
  'weekly-limit': [
    'Overtime is limited to {limitHours:hours} a week, plus {hoursOff:hours} for holidays and approved leave. That leaves {available:hours} in the week of {weekOf:date}, and this needs {requested:hours}. Ask for less, or cancel other overtime.',
    '{weekOf:date}부터 한 주의 연장근로 한도를 넘습니다. 남은 시간 {available:hours}, 신청 {requested:hours}.',
  ],
  'not-overtime/working-time': [
    'All of that is working time. Give the hours before or after it, or correct the work week.',
    '모두 정규 근무 시간입니다. 근무 전이나 후의 시간을 입력해 주세요.',
  ],
  'not-overtime/break': [
    'The break takes all {outsideMinutes:number} minutes that lie outside working time. Correct the break.',
    '휴게 시간을 빼면 정규 근무 외 {outsideMinutes:number}분이 남지 않습니다.',
  ],

  // The approval system
  'approval-id-taken': [
    'The approval ID {approvalId} belongs to another plan. Use a new one, or repeat the first request exactly.',
    MEANINGS['approval-id-taken'][1],
  ],
  'approval-id-taken/other-plan': [
    'The document’s plan is not the one that this message describes. Apply the message to replace that plan, or dismiss it. {words}',
    '이 결재번호는 이미 다른 신청({planKind:kind})에 쓰였습니다.',
  ],
  overtaken: ({ laterStatus }: { laterStatus: string | null }, reader) =>
    reader.say(
      [
        ...MEANINGS.overtaken,
        'A later message says {status}, and applying this one would undo that. Dismiss it, or apply it with force: true.',
      ],
      { status: laterStatus ?? 'otherwise' },
    ),
  'wrong-status/message-outcome': [
    'The message is {messageOutcome:outcome}. This is only for one that is {words}.',
    '메시지가 이미 {messageOutcome:outcome} 상태입니다.',
  ],
  'wrong-status/just-linked': [
    'The document has just got its plan. Look at it again.',
    '방금 이 문서에 신청이 연결되었습니다. 내용을 다시 확인해 주세요.',
  ],
  'wrong-status/call-needed': (values: { action: string; planId: string | null }, reader) =>
    reader.say(
      values.planId === null
        ? [
            'This call finds the documents whose callbacks were lost, so it cannot be given up.',
            '놓친 결재 결과를 찾는 호출이어서 제외할 수 없습니다.',
          ]
        : [
            'A plan waits for this {action} call. To end it, withdraw that request.',
            '이 호출을 기다리는 신청이 있습니다. 끝내려면 그 신청을 철회하세요.',
          ],
      values,
    ),

  // Balances
  'insufficient-balance': ({ runsOut, ...values }: Shortfall, reader) => {
    const where = runsOut
      ? reader.say(
          [
            'the permit “{runsOut:permit}” runs out on {date:date}',
            '“{runsOut:permit}” 부여분이 {date:date}에 소진됩니다',
          ],
          { runsOut, ...values },
        )
      : reader.say(['no permit is valid on {date:date}', '{date:date}에 쓸 수 있는 부여분이 없습니다'], values);
    const advance =
      values.advanceDays > 0
        ? reader.say(['with an advance of up to {advanceDays:days}', '당겨 쓸 수 있는 {advanceDays:days} 포함'], values)
        : '';
    return reader.say(
      [
        'Not enough days: {where}. This needs {requested:days} of {leaveType:type}, and the permits valid on its dates cover {available:days} {advance}. Shorten the leave, or grant more.',
        '잔여 일수가 부족합니다. {where}. 신청 {requested:days} 중 {advance} {available:days}만 쓸 수 있습니다.',
      ],
      { ...values, where, advance },
    );
  },
  'type-limit/days': ({ limit, until, eventDate, ...values }: OverLimit, reader) =>
    reader.say(
      until
        ? [
            '{leaveType:type} is limited to {days:days} a {per}. That leaves {available:days} until {date:date}, and this needs {requested:days}. Shorten the leave.',
            '{leaveType:type} 한도는 {days:days}입니다. {date:date}까지 남은 일수 {available:days}, 신청 {requested:days}.',
          ]
        : [
            '{leaveType:type} is limited to {days:days} for the event of {date:date}. That leaves {available:days}, and this needs {requested:days}. Shorten the leave.',
            '{leaveType:type} 한도는 {date:date} 사유에 대해 {days:days}입니다. 남은 일수 {available:days}, 신청 {requested:days}.',
          ],
      { ...values, ...limit, date: until ?? eventDate ?? '' },
    ),
  'type-limit/pieces': ({ limit, ...values }: OverLimit, reader) =>
    reader.say(
      [
        '{leaveType:type} may be taken in at most {pieces:number} pieces per {per}. {available:days} are left, but no piece. Lengthen one of the plans instead.',
        '{leaveType:type}: 최대 {pieces:number}회로 나누어 쓸 수 있습니다. 기존 신청의 기간을 늘려 주세요.',
      ],
      { ...values, per: limit.per, pieces: limit.pieces ?? 0 },
    ),
  'type-limit/window': [
    '{leaveType:type} for the event of {eventDate:date} must lie between {from:date} and {to:date}. Move the leave, or correct the date of the event.',
    '{leaveType:type}: {eventDate:date} 사유로는 {from:date}부터 {to:date}까지만 쓸 수 있습니다. 기간이나 사유 발생일을 확인해 주세요.',
  ],
  'permit-in-use/below-zero': [
    'This permit holds only {holds:days}. Take fewer away, or undo a payout, lapse or carry-over first.',
    '이 부여분은 {holds:days}뿐입니다. 차감할 일수를 줄이거나 수당 지급·소멸·이월을 먼저 되돌려 주세요.',
    'The permit {permit} holds {holds:days}, and with its adjustments would hold {granted:days}. Take fewer away, or undo a payout, lapse or carry-over first.',
  ],
  'permit-in-use/booked': [
    'That would leave the days booked on {date:date} without a permit. Cancel the plans {planIds:id} that rely on it, or grant other days, first.',
    '{date:date}에 신청한 휴가에 쓸 일수가 없어집니다. 그 신청을 먼저 취소하거나 다른 휴가를 부여해 주세요.',
  ],
  'permit-in-use/other-type': [
    'The permit {permit} of {employeeId} is for another leave type, so it cannot take these days. Change it to {leaveType:type} first.',
    '사번 {employeeId} 직원의 “{permit}” 부여분은 휴가 종류가 달라 이월할 수 없습니다.',
  ],
  'permit-in-use/same-period': [
    'The imported permit {permit} already gives the days of {validFrom:date} to {validTo:date}, and statutory accrual or a policy would grant them again. Move accrualFrom, or the policy’s first day, past every grant that the permit counts. If they are extra or carried days, name the permit: import it with 0 days, and again with a name in a column permit.',
    '{validFrom:date} ~ {validTo:date} 연차는 가져온 부여({permit})에 이미 있어, 자동 부여하면 중복됩니다. 자동 부여 시작일(또는 부여 정책의 적용 시작일)을 그 부여에 든 연차가 모두 발생한 뒤로 옮겨 주세요. 추가로 주거나 이월한 휴가라면 그 부여의 일수를 0으로 고치고 “부여명”을 붙여 다시 가져와 주세요.',
  ],
  'permit-in-use/fixed-size': [
    'A permit from a carry-over, overtime or a settlement ({days:days}) can only get other dates. Post a correction to add or remove days.',
    '이월·연장근로·퇴직 정산으로 생긴 부여분({days:days})은 사용 기간만 바꿀 수 있습니다. 일수는 정정으로 조정해 주세요.',
    'The permit {permit} has been given {days:days}, and granting it again changes only its dates. Give those days, and post a correction to add or remove some.',
  ],
  'unknown-leave-type': [
    'There is no leave type {leaveType:quoted}. Use one that exists, such as Annual or Sick, or add it under “Types and rules”.',
    '등록되지 않은 휴가 종류입니다: {leaveType}. 연차, 병가처럼 등록된 이름을 쓰거나 “휴가 종류·규정”에서 먼저 추가해 주세요.',
    'There is no leave type {leaveType}. Use one of {known:list}, or add it.',
  ],
  'unknown-leave-type/retired': [
    '{leaveType:type} is retired, and takes no new plan. Choose another type, or have HR bring it back.',
    '{leaveType:type}: 사용이 중지되어 새로 신청할 수 없습니다. 다른 휴가 종류를 골라 주세요.',
  ],
  'label-taken': [
    '{label:quoted} already stands for {leaveType:type}. Choose another word.',
    '{label:quoted}: 이미 {leaveType:type}에 쓰이는 이름입니다.',
  ],
  'wrong-status/type-in-use': [
    '{leaveType:type} has plans, whose figures would change. Add a new leave type instead.',
    '{leaveType:type} 신청이 이미 있어 계산 방식을 바꿀 수 없습니다. 새 휴가 종류를 추가해 주세요.',
  ],
  'wrong-status/type-was-used': [
    '{leaveType:type} has been used by a plan, a permit or a policy, so it cannot be deleted. Retire it instead.',
    '{leaveType:type}: 신청, 부여 내역 또는 부여 정책에 쓰인 적이 있어 삭제할 수 없습니다. 대신 사용을 중지해 주세요.',
  ],
  'wrong-status/type-is-granted': [
    'Leavebook itself grants {leaveType:type}, so it cannot be deleted. Retire it instead.',
    '{leaveType:type}: 시스템이 자동으로 부여하는 휴가여서 삭제할 수 없습니다. 대신 사용을 중지해 주세요.',
  ],

  // Grant policies
  'unknown-policy': [
    'There is no grant policy {policy:quoted}. Check its name, or add it first.',
    '등록되지 않은 부여 정책입니다: {policy}',
  ],
  'wrong-status/policy-fixed': [
    'The policy {policy:quoted} has members, so its leave type, its periods and when it grants are fixed. Add another policy, and move them to it.',
    '{policy:quoted} 정책에 대상자가 있어 휴가 종류, 주기, 기준일, 부여 시점은 바꿀 수 없습니다. 새 정책을 만들어 대상자를 옮겨 주세요.',
    'The policy {policy:quoted} has members, so {fields:list} cannot change. Add another policy, and move them to it.',
  ],
  'wrong-status/policy-has-members': [
    'The policy {policy:quoted} still has members: {members:number}. Remove them first.',
    '{policy:quoted} 정책에 대상자가 {members:number}명 있습니다. 대상자를 먼저 제외해 주세요.',
  ],
  'wrong-status/policy-for-new-hires': [
    'New hires in {region} get the policy {policy:quoted}. Take it out of their defaults first.',
    '{policy:quoted} 정책이 {region} 신규 입사자 기본 설정에 들어 있습니다. 기본 설정에서 먼저 빼 주세요.',
  ],
  'wrong-status/policy-has-grants': [
    'Grants of the policy {policy:quoted} were corrected, paid out or carried, so it can neither be deleted nor get another leave type.',
    '{policy:quoted} 정책으로 부여한 휴가에 정정·수당 지급·이월 기록이 있어 정책을 삭제하거나 휴가 종류를 바꿀 수 없습니다.',
  ],
  'wrong-status/type-has-policy': [
    'The policy {policy:quoted} grants {leaveType:type}. Delete that policy first.',
    '{policy:quoted} 정책으로 부여하는 휴가 종류({leaveType:type})입니다. 그 정책을 먼저 삭제해 주세요.',
  ],
  'wrong-status/already-member': [
    'They are a member already, from {from:date}. Change those dates in their own record.',
    '이미 {from:date}부터 적용 중입니다. 적용 기간은 직원 정보에서 바꿔 주세요.',
  ],
  'not-employed/policy-needs-hire-date': [
    'A policy counts from the hire date, and this employee has none. Set it first.',
    '부여 정책은 입사일을 기준으로 합니다. 입사일을 먼저 입력해 주세요.',
  ],
  'not-employed/outside-membership': [
    'They are not employed between those dates.',
    '적용 기간에 재직하지 않는 직원입니다.',
  ],

  // Notices, year-end and settlements
  'not-due/no-window': (
    { validTo, ...values }: { step: string; employeeId: string; validTo?: string | null },
    reader,
  ) =>
    reader.say(
      [
        'No {step} notice is due for {employeeId} today {leave}. One outside its window has no legal effect, so leave it out.',
        '지금은 통지할 기간이 아닙니다. 기간 밖의 통지는 효력이 없습니다.',
      ],
      { ...values, leave: validTo ? `about leave that ends on ${validTo}` : '' },
    ),
  'not-due/no-free-day': [
    'No free working day is left until {validTo:date}, so no notice is due. The leave must be paid out or carried.',
    '{validTo:date}까지 휴가를 쓸 수 있는 근무일이 없어 촉진 대상이 아닙니다. 수당으로 정산하거나 이월해 주세요.',
  ],
  'no-working-days/none-free': [
    'No free working day is left until {validTo:date}, so no date can be set.',
    '{validTo:date}까지 지정할 수 있는 근무일이 없습니다.',
  ],
  'no-working-days/not-free': [
    '{date:date} is not a free working day between tomorrow and the leave’s last valid day. Choose another date.',
    '{date:date}은 지정할 수 없습니다. 내일부터 사용 기한까지의 근무일 중 다른 신청이 없는 날을 골라 주세요.',
  ],
  'insufficient-balance/too-many-dates': [
    'The leave that is left covers only {available:number} of those {requested:number} dates. Choose fewer.',
    '잔여 일수가 부족합니다. 신청 {requested:days}, 사용 가능 {available:days}.',
  ],
  'not-due/still-valid': [
    'These {days:days} can be taken until {validTo:date}. Write them off after that.',
    '{validTo:date}까지 쓸 수 있는 휴가입니다. 그 뒤에만 소멸 처리할 수 있습니다.',
  ],
  'not-due/no-notices': [
    'The two notices were not both given in time, so what is left ({days:days}) must be paid out.',
    '촉진 절차를 마치지 않아 남은 {days:days}은 수당으로 정산해야 합니다.',
    '{days:days} that ended on {validTo:date} lack a notice. Pay them out, or set notifiedElsewhere if they were notified outside Leavebook.',
  ],
  'not-due/not-set': [
    'The second notice set no dates for {days:days}, so that much must be paid out.',
    '{days:days}은 2차 통보에서 사용 시기를 지정하지 않아 수당으로 정산해야 합니다.',
    '{days:days} that ended on {validTo:date} were not set by the second notice. Pay them out, or set notifiedElsewhere if they were notified outside Leavebook.',
  ],
  'not-due/not-earned': [
    'Some of the {days:days} that end on {validTo:date} are not earned until {date:date}. Pay them out after that.',
    '{date:date}에 발생하는 휴가여서 아직 수당으로 정산할 수 없습니다.',
  ],
  'not-due/left': [
    'Passed over, as their last working day is {lastWorkingDay:date}. Their settlement covers these {days:days}.',
    '마지막 근무일이 {lastWorkingDay:date}이어서 제외합니다. 남은 {days:days}은 퇴직 정산에서 처리합니다.',
    'Passed over, as their last working day is {lastWorkingDay:date}. Record their settlement, or name them in employeeIds, for the {days:days} that end on {validTo:date}.',
  ],
  'not-due/in-debt': [
    'The {days:days} that end on {validTo:date} are set against leave that this leaver took or was paid in advance. Their settlement pays any rest.',
    '남은 {days:days}은 당겨 쓰거나 미리 지급한 휴가와 상계합니다. 차액은 퇴직 정산에서 처리합니다.',
  ],
  'not-due/leaves-first': [
    'Nothing is carried, as their last working day is {lastWorkingDay:date}. Their settlement covers what is left.',
    '마지막 근무일이 {lastWorkingDay:date}이어서 이월하지 않습니다. 남은 일수는 퇴직 정산에서 처리합니다.',
  ],
  'stale-version/preview': [
    'Their leave has changed since the preview, so nothing was done for them. Preview it again.',
    '미리 보기 뒤에 휴가 내역이 바뀌어 처리하지 않았습니다. 다시 미리 보기를 해 주세요.',
  ],
  'permit-in-use/waiting-leave': [
    'Leave on {date:date} still waits for a decision, so its days cannot be paid out yet. Have the plans {planIds:id} decided, or cancel them, first.',
    '{date:date} 휴가가 아직 결재되지 않아 정산할 수 없습니다. 결재를 마치거나 신청을 취소해 주세요.',
  ],

  // Employees
  'unknown-employee': [
    'There is no employee {employeeId}. Add the employee, or grant a permit, first.',
    '등록되지 않은 사번입니다: {employeeId}',
  ],
  'alias-taken': ({ alias, employeeId }: { alias: string; employeeId?: string | null }, reader) =>
    employeeId
      ? reader.say(
          [
            '{alias:quoted} already stands for the employee {employeeId}. Choose another.',
            '{alias:quoted}: 이미 사번 {employeeId} 직원이 쓰고 있습니다.',
          ],
          { alias, employeeId },
        )
      : reader.say(['{alias:quoted} already stands for an employee. Choose another.', MEANINGS['alias-taken'][1]], {
          alias,
        }),
  'not-employed/outside-employment': ({ employments }: { employments: Employment[] }, reader) => {
    const periods = employments.map(({ hiredOn, lastWorkingDay }) =>
      [
        hiredOn && reader.say(['from {hiredOn:date}', '{hiredOn:date}부터'], { hiredOn }),
        lastWorkingDay && reader.say(['until {lastWorkingDay:date}', '{lastWorkingDay:date}까지'], { lastWorkingDay }),
      ]
        .filter(Boolean)
        .join(' '),
    );
    return reader.say(
      [
        'The employee is employed {periods:list}. Choose dates within that, or correct the employee.',
        '모든 신청은 재직 기간({periods:list}) 안에 있어야 합니다.',
      ],
      { periods },
    );
  },
  'not-employed/stranded-plans': [
    'Some plans {planIds:id} would lie outside the employment. Cancel them, or those days, first.',
    '재직 기간을 벗어나게 되는 신청이 있습니다. 그 신청을 먼저 취소해 주세요.',
  ],
  'not-employed/no-hire-date': [
    'The entitlement counts from the hire date, and this employee has none. Set it first.',
    '입사일을 먼저 입력해 주세요.',
  ],
  'wrong-status/has-not-left': [
    'This employee has not left. Set their last working day first.',
    '퇴사하지 않은 직원입니다. 마지막 근무일을 먼저 입력해 주세요.',
  ],
  'wrong-status/not-rehired': [
    'This employee has not been rehired, so there is no rehire to take back.',
    '재입사한 직원이 아니어서 취소할 재입사가 없습니다.',
  ],
  'wrong-status/rehire-has-plan': [
    'The new employment has a plan from {startDate:date}. Cancel its plans before you take the rehire back.',
    '재입사 후의 신청({startDate:date} 시작)이 있습니다. 재입사 후의 신청을 모두 취소한 뒤 다시 시도해 주세요.',
  ],
  'wrong-status/rehire-has-permit': [
    'Someone has granted or adjusted “{permit:permit}” in the new employment. Undo that with an adjustment before you take the rehire back.',
    '재입사 후에 직접 부여하거나 조정한 휴가({permit:permit})가 있습니다. 그 일수를 조정으로 되돌린 뒤 다시 시도해 주세요.',
  ],
  'stale-version/exists': [
    '{name:quoted} already exists, so nothing was saved. To change it, edit the one that is there.',
    '{name:quoted}: 이미 등록되어 있어 저장하지 않았습니다. 내용을 바꾸려면 기존 항목을 수정해 주세요.',
  ],
  'stale-version/changed': [
    'Someone has changed this meanwhile, so nothing was saved. If you go on, your change may replace theirs.',
    '그사이 다른 사람이 내용을 바꾸어 저장하지 않았습니다. 그대로 다시 진행하면 바뀐 내용을 덮어쓸 수 있습니다.',
    'The record has changed since you read it, so nothing was done. Read it again first.',
  ],
  'wrong-status/still-employed': [
    'An employee who has plans can be erased only after their last working day.',
    '신청 내역이 있는 직원은 마지막 근무일이 지난 뒤에만 삭제할 수 있습니다.',
  ],
  'wrong-status/recent-notice': [
    'They were given an unused-leave notice on {issuedOn:date}, which should be kept for three years.',
    '{issuedOn:date}에 보낸 연차 사용 촉진 통지는 3년간 보관해야 합니다.',
    'They were given an unused-leave notice on {issuedOn:date}, which should be kept for three years. To erase it too, add ?force=true.',
  ],

  // Access
  'unauthenticated/unknown-key': [
    'That key or token is not valid, or no longer is. Ask an admin for a new one.',
    MEANINGS.unauthenticated[1],
  ],
  'unauthenticated/session-ended': [
    'Your sign-in has expired or was revoked. Sign in again.',
    '로그인이 만료되었거나 폐기되었습니다. 다시 로그인해 주세요.',
  ],
  'unauthenticated/link-used': [
    'This sign-in link has been used or has expired. Sign in with a key instead.',
    '이미 사용했거나 만료된 로그인 링크입니다. 키를 직접 입력해 주세요.',
  ],
  'unauthenticated/not-begun-here': [
    'That sign-in is over, or began in another browser. Sign in again.',
    '만료되었거나 다른 브라우저에서 시작한 로그인입니다. 다시 로그인해 주세요.',
  ],
  'unauthenticated/issuer-refused': [
    'Your company’s sign-in service did not confirm the sign-in. Try again.',
    '회사 로그인 서비스에서 로그인을 확인해 주지 않았습니다. 다시 시도해 주세요.',
  ],
  'unavailable/issuer-away': [
    'Your company’s sign-in service does not answer. Try again shortly.',
    '회사 로그인 서비스가 응답하지 않습니다. 잠시 후 다시 시도해 주세요.',
  ],
  'not-found/not-set-up': [
    'Company sign-in is not set up. It needs OIDC_CLIENT_ID.',
    '회사 계정 로그인이 설정되어 있지 않습니다.',
  ],
  'forbidden/no-role': [
    'Your account has no role here. Ask your administrator.',
    '계정에 역할이 없습니다. 관리자에게 문의해 주세요.',
    'The token’s claim {claim} names no role.',
  ],
  'forbidden/several-roles': [
    'Your account has several roles that do not go together. Ask your administrator.',
    '계정에 함께 쓸 수 없는 역할이 여러 개 있습니다. 관리자에게 문의해 주세요.',
    'The claim {claim} names the roles {roles:list}. It must name one.',
  ],
  'forbidden/no-employee': (values: { employee: string } | { claim: string }, reader) => {
    const unmatched = [
      'Your account does not match an employee. Ask HR to add its ID or verified address to your record.',
      '이 계정과 연결된 직원이 없습니다. 인사 담당자에게 계정 ID나 인증된 이메일 주소의 등록을 요청해 주세요.',
    ] as const;
    if (!('claim' in values))
      return reader.say(
        [...unmatched, 'No employee has the id, alias or e-mail address {employee}. Ask HR to add it.'],
        values,
      );
    return reader.say(
      [...unmatched, 'The claim {claim} must give one employee’s id, alias or verified e-mail address.'],
      values,
    );
  },
  'forbidden/shared-address': [
    'More than one employee has your e-mail address. Ask HR to keep it in your record only.',
    '같은 이메일 주소가 둘 이상의 직원에게 등록되어 있습니다. 인사 담당자에게 정정을 요청해 주세요.',
  ],
  'forbidden/personal-account': [
    'This is a personal Google account, so its address does not count here. Use your company’s account.',
    '개인 Google 계정이어서 이메일 주소를 확인할 수 없습니다. 회사에서 받은 계정으로 로그인해 주세요.',
  ],
  'forbidden/too-many-feeds': [
    'You have {limit:number} calendar feeds already. End one first.',
    '구독 주소는 {limit:number}개까지 만들 수 있습니다. 쓰지 않는 주소를 먼저 해지해 주세요.',
  ],
  'forbidden/team-feed': [
    'Only HR can make a team’s calendar feed.',
    '부서의 구독 주소는 인사 담당자만 만들 수 있습니다.',
  ],
  'forbidden/left': ({ lastWorkingDay }: { lastWorkingDay?: string }, reader) =>
    reader.say(
      ['Your access ended with your last working day{date}.', '마지막 근무일이 지나 더 이상 이용할 수 없습니다.'],
      { date: lastWorkingDay ? ` (${lastWorkingDay})` : '' },
    ),
  'forbidden/not-own': ['You can act only for the employee {employeeId}.', '본인의 신청만 처리할 수 있습니다.'],
  'forbidden/other-origin': [
    'A session may change things only from pages of {origin}. Open the console at that address.',
    '콘솔의 공식 주소가 아닙니다. 관리자가 안내한 주소로 접속해 주세요.',
  ],
  'forbidden/confidential': ['This leave type is confidential, and your role may not see it.', MEANINGS.forbidden[1]],
  'forbidden/approved': [
    'An employee cannot cancel an Approved plan. Make a cancel request, or ask HR.',
    '승인된 신청은 직접 취소할 수 없습니다. 취소 신청을 하거나 인사 담당자에게 요청해 주세요.',
  ],

  // The request itself. A screen shows a problem's `errors` one by one, so its sentence leaves them out.
  'invalid-request': ({ errors }: { errors: FieldError[] }, reader) => {
    const causes = errors.slice(0, 5).map(({ path, message }) => (path ? `${path}: ${message}` : message));
    return reader.say([...MEANINGS['invalid-request'], 'Correct the request. {causes}'], { causes: causes.join('; ') });
  },
  'invalid-file': ({ errors, sheet }: FileErrors, reader) => {
    const count = new Set(errors.map(({ row }) => row)).size;
    const rows = `${count === 1 ? '1 row' : `${count} rows`}${sheet ? ` of the sheet ${sheet}` : ''}`;
    const causes = errors
      .slice(0, 3)
      .map(({ row, column, message }) => `Row ${row}${column ? `, ${column}` : ''}: ${message.replace(/\.?$/, '.')}`);
    return reader.say(
      [...MEANINGS['invalid-file'], 'Nothing was imported. Correct {rows} and send the file again. {causes}'],
      { rows, causes: causes.join(' ') },
    );
  },
  'invalid-file/unreadable': (values: FileErrors, reader) =>
    reader.say([...MEANINGS['invalid-file'], '{message}'], firstMessage(values)),
  'too-large/file': (values: FileErrors, reader) =>
    reader.say([...MEANINGS['too-large'], '{message}'], firstMessage(values)),
  'not-found/no-feed': [
    'There is no such calendar feed, or no longer is. Ask HR for a new one.',
    MEANINGS['not-found'][1],
  ],
  'wrong-status/earlier-run': [
    'The last payroll run went through {through:date}, and no run may end before that.',
    '지난 급여 마감일이 {through:date}입니다. 그보다 앞선 날짜로는 만들 수 없습니다.',
  ],
  'wrong-status/has-broker': [
    'Take AMQP_URL from every process first.',
    '모든 프로세스에서 AMQP_URL 설정을 먼저 지워 주세요.',
  ],
  'wrong-status/too-many-webhooks': [
    'There can be at most {limit:number} webhooks. Delete one first.',
    '웹훅은 {limit:number}개까지 만들 수 있습니다. 먼저 하나를 삭제해 주세요.',
  ],
  'wrong-status/webhook-disabled': [
    'This webhook is disabled. Resume it first.',
    '중지된 웹훅입니다. 먼저 재개해 주세요.',
  ],
  'wrong-status/nothing-to-skip': [
    'No event waits for this webhook, so nothing was skipped.',
    '이 웹훅으로 보낼 이벤트가 없어 아무것도 건너뛰지 않았습니다.',
  ],
  'wrong-status/not-next-event': [
    'That event is not the next one for this webhook, so nothing was skipped. Look at the webhook again.',
    '다음에 보낼 이벤트가 바뀌어 아무것도 건너뛰지 않았습니다. 웹훅 상태를 다시 확인해 주세요.',
  ],
  'wrong-status/has-mail-server': [
    'Take SMTP_URL from every process first.',
    '모든 프로세스에서 SMTP_URL 설정을 먼저 지워 주세요.',
  ],
  'wrong-status/no-mail-server': [
    'No mail server is set up. Set SMTP_URL, MAIL_FROM and PUBLIC_URL, and restart.',
    '메일 서버가 설정되어 있지 않습니다. SMTP_URL, MAIL_FROM, PUBLIC_URL을 설정한 뒤 다시 시작해 주세요.',
  ],
  'wrong-status/not-embedded': [
    'The data is on a PostgreSQL server. Back it up with pg_dump.',
    '데이터가 PostgreSQL 서버에 있습니다. pg_dump로 백업해 주세요.',
  ],
  'unavailable/disk-full': [
    'The database’s disk is full. Free some space, then try again.',
    '데이터베이스의 디스크가 가득 찼습니다. 공간을 확보한 뒤 다시 시도해 주세요.',
    `The database’s disk is full. Free some space, then ${SEND_AGAIN}`,
  ],
  'unavailable/imports-busy': [
    'Too many files are being imported. Send this one again when they are done.',
    '가져오는 중인 파일이 많습니다. 잠시 후 다시 시도해 주세요.',
  ],
} as const satisfies Sentences;
type Problems = typeof PROBLEMS;

/** What one of the code's sentences needs, and any other values that help the caller. */
export type ProblemValues<Code extends ProblemCode> = Record<string, unknown> &
  {
    [Key in keyof Problems]: Key extends `${Code}/${infer Why}`
      ? { why: Why } & ValuesOf<Problems[Key]>
      : Key extends Code
        ? { why?: undefined } & ValuesOf<Problems[Key]>
        : never;
  }[keyof Problems];

/** A problem as it is stored and sent. `why` tells which of the code's causes it has. */
export type ProblemFact = { code: ProblemCode; why?: string; detail: string } & Record<string, unknown>;

const RECOUNTED = [
  'A plan {recountedPlanId:id} of {employeeId} would then take more, and cannot.',
  '이렇게 바꾸면 사번 {employeeId} 직원의 휴가가 늘어나는데, 늘릴 수 없습니다.',
] as const;

/**
 * A problem from another release may lack a value, or have a cause that is not known here. It is then said by its own
 * `detail`, or in Korean by what its code means.
 */
export function describeProblem(
  problem: Pick<ProblemFact, 'code' | 'why'> & Partial<ProblemFact>,
  reader = API,
): string {
  const { code, why, detail, recountedPlanId, employeeId } = problem;
  if (detail && reader === API) return detail;
  const exact = sentenceFor(PROBLEMS, why ? `${code}/${why}` : code, problem, reader);
  if (!exact && detail && reader.language === 'en') return detail;
  const sentence = exact ?? sentenceFor(MEANINGS, code, {}, reader) ?? code;
  if (typeof recountedPlanId !== 'string') return sentence;
  return `${reader.say(RECOUNTED, { recountedPlanId, employeeId: String(employeeId) })} ${sentence}`;
}
