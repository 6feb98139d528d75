import type { ComponentChildren } from 'preact';
import { useAnswer } from '../../api/hooks.js';
import { Loaded } from '../../ui/states.js';

/** For a page about the whole company, whose dates start from the leave year that most employees have. */
export const WithLeaveYear = ({ children }: { children: (leaveYearStart: string) => ComponentChildren }) => (
  <Loaded from={useAnswer('/v1/leave-year')}>{({ leaveYearStart }) => children(leaveYearStart)}</Loaded>
);
