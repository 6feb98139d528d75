// Which record was not found. A record that the caller may not see reads the same, so each names only what was asked for.
import type { Sentences } from './reader.js';

export const NOT_FOUND = {
  'not-found/employee': [
    'There is no employee with the ID {employeeId:quoted}, or they are not yours to see. Check the ID.',
    '사번이 {employeeId:quoted}인 직원이 없거나 볼 수 없는 직원입니다. 사번을 확인해 주세요.',
    'There is no employee {employeeId}. Check the id.',
  ],
  'not-found/team': [
    'There is no team {name:quoted}, or it is not yours to see. Spell it as in its people’s records.',
    '{name:quoted} 부서가 없거나 볼 수 없는 부서입니다. 직원 정보에 적힌 부서 이름을 확인해 주세요.',
    'There is no team {name}. Check the id.',
  ],
  'not-found/leave-type': [
    'There is no leave type {name:quoted}. It may have been deleted.',
    '{name:quoted} 휴가 종류가 없습니다. 이미 삭제되었을 수 있습니다.',
    'There is no leave type {name}. Check the id.',
  ],
  'not-found/policy': [
    'There is no grant policy {name:quoted}. It may have been deleted.',
    '{name:quoted} 부여 정책이 없습니다. 이미 삭제되었을 수 있습니다.',
    'There is no policy {name}. Check the id.',
  ],
  'not-found/membership': [
    'They are not a member of the policy {name:quoted}. They may have been removed already.',
    '{name:quoted} 정책의 대상자가 아닙니다. 이미 제외되었을 수 있습니다.',
    'There is no membership in the policy {name}. Check the id.',
  ],
  'not-found/new-hires': [
    'There are no defaults for new hires in {name}. They may have been deleted.',
    '{name} 지역의 신규 입사자 기본 설정이 없습니다. 이미 삭제되었을 수 있습니다.',
  ],
  'not-found/permit': [
    'The employee {employeeId} has no such permit. It may have been removed.',
    '사번 {employeeId} 직원에게 그 부여 내역이 없습니다. 이미 삭제되었을 수 있습니다.',
    'There is no permit {name} of {employeeId}. Check the id.',
  ],
  'not-found/statutory-grant': [
    'The employee {employeeId} has no such statutory grant. Their hire date or accrual may have changed.',
    '사번 {employeeId} 직원에게 그 연차 부여 내역이 없습니다. 입사일이나 연차 기준이 바뀌었을 수 있습니다.',
    'There is no statutory grant {name} of {employeeId}. Check the id.',
  ],
  'not-found/schedule': [
    'The employee {employeeId} has no schedule from {from:date}. It may have been removed already.',
    '사번 {employeeId} 직원에게 {from:date}부터 적용되는 근무 일정이 없습니다. 이미 삭제되었을 수 있습니다.',
    'There is no schedule of {employeeId} from {from}. Check the id.',
  ],
  'not-found/holiday': ['There is no holiday in {region} on {date:date}.', '{date:date}은 {region}의 휴일이 아닙니다.'],
  'not-found/plan': [
    'There is no such plan, or it is not yours to see. Check the link.',
    '없는 신청이거나 볼 수 없는 신청입니다. 링크를 확인해 주세요.',
    'There is no such {kind}. Check the id.',
  ],
  'not-found/target': [
    'The plan to change or cancel is not one of this employee’s.',
    '변경·취소할 신청이 이 직원의 신청 중에 없습니다.',
    'There is no such plan of that employee. Check the id.',
  ],
  'not-found/original': [
    'This employee has no plan with the approval ID {name:quoted}.',
    '이 직원에게 결재번호가 {name:quoted}인 신청이 없습니다.',
    'There is no plan of that employee with the approvalId {name}. Check the id.',
  ],
  'not-found/message': [
    'There is no such message. An old one may have been deleted.',
    '없는 메시지입니다. 보관 기간이 지나 삭제되었을 수 있습니다.',
  ],
  'not-found/call': [
    'There is no such call. One that has succeeded is gone.',
    '대기 중인 호출이 아닙니다. 성공한 호출은 목록에서 사라집니다.',
  ],
  'not-found/mail': [
    'There is no such waiting mail. It may have been sent meanwhile.',
    '대기 중인 메일이 아닙니다. 그사이 발송되었을 수 있습니다.',
  ],
  'not-found/notice': [
    'There is no such notice, or it is not yours to see. Check the link.',
    '없는 촉진 통지이거나 볼 수 없는 통지입니다. 링크를 확인해 주세요.',
  ],
  'not-found/payroll-run': [
    'There is no such payroll run. Check the link.',
    '없는 급여 마감분입니다. 링크를 확인해 주세요.',
  ],
  'not-found/api-key': ['There is no such API key.', '없는 API 키입니다.'],
  'not-found/webhook': [
    'There is no such webhook. It may have been deleted.',
    '없는 웹훅입니다. 이미 삭제되었을 수 있습니다.',
  ],
  'not-found/feed': [
    'There is no such calendar feed. It may have been ended already.',
    '없는 구독 주소입니다. 이미 해지되었을 수 있습니다.',
  ],
} as const satisfies Sentences;
