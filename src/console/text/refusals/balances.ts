// Why days cannot be taken, or taken away.
import type { Explanations } from './explain.js';

export const OF_BALANCES: Explanations = {
  'insufficient-balance': [
    [
      'Not enough days: {requested:days} requested, {available:days} available.',
      '잔여 일수가 부족합니다. 신청 {requested:days}, 사용 가능 {available:days}.',
    ],
  ],
  'no-working-days/not-free': [
    [
      '{date:date} is not a free working day between tomorrow and the leave’s last valid day.',
      '{date:date}은 지정할 수 없습니다. 내일부터 사용 기한까지의 근무일 중 다른 신청이 없는 날을 골라 주세요.',
    ],
  ],
};
