// Why a change to an employee or a leave type is refused.
import type { Explanations } from './explain.js';

export const OF_RECORDS: Explanations = {
  'unknown-employee': [['There is no employee “{employeeId}”.', '등록되지 않은 사번입니다: {employeeId}']],
  'unknown-leave-type': [['There is no leave type “{leaveType}”.', '등록되지 않은 휴가 종류입니다: {leaveType}']],
  'alias-taken': [
    [
      '“{alias}” already stands for the employee {employeeId}.',
      '“{alias}”: 이미 사번 {employeeId} 직원이 쓰고 있습니다.',
    ],
  ],
  'label-taken': [
    ['“{label}” already stands for {leaveType:type}.', '“{label}”: 이미 {leaveType:type}에 쓰이는 이름입니다.'],
  ],
  'not-employed/stranded-plans': [
    [
      'A plan would lie outside the period of employment. Cancel it first.',
      '재직 기간을 벗어나게 되는 신청이 있습니다. 그 신청을 먼저 취소해 주세요.',
    ],
  ],
  'wrong-status/type-in-use': [
    [
      '{leaveType:type} has plans, whose figures would change. Add a new leave type instead.',
      '{leaveType:type} 신청이 이미 있어 계산 방식을 바꿀 수 없습니다. 새 휴가 종류를 추가해 주세요.',
    ],
  ],
  'wrong-status/has-not-left': [
    [
      'This employee has not left. Set their last working day first.',
      '퇴사하지 않은 직원입니다. 마지막 근무일을 먼저 입력해 주세요.',
    ],
  ],
  'wrong-status/still-employed': [
    [
      'An employee who has plans can be erased only after their last working day.',
      '신청 내역이 있는 직원은 마지막 근무일이 지난 뒤에만 삭제할 수 있습니다.',
    ],
  ],
  'wrong-status/recent-notice': [
    [
      'They were given an unused-leave notice on {issuedOn:date}, which should be kept for three years.',
      '{issuedOn:date}에 보낸 연차 사용 촉진 통지는 3년간 보관해야 합니다.',
    ],
  ],
};
