// Table columns that the year's lists share.
import { employeeLink } from '../../route.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { word } from '../../text/words.js';
import { coversName, yearWord, type Due } from './words.js';

export type Whom = Pick<Due, 'employeeId' | 'name' | 'team'>;

export const whomColumn = () => ({
  title: word('employee'),
  cell: ({ employeeId, name, team }: Whom) => (
    <>
      <a href={employeeLink(employeeId)}>{name ?? employeeId}</a>{' '}
      <span class="muted">{[name && employeeId, team].filter(Boolean).join(' · ')}</span>
    </>
  ),
});

export const validToColumn = () => ({
  title: word('validTo'),
  cell: ({ validTo, covers }: Pick<Due, 'validTo' | 'covers'>) => (
    <>
      {formatDate(validTo)} <small>{coversName(covers)}</small>
    </>
  ),
});

export const leftColumn = () => ({
  title: yearWord('left'),
  cell: ({ days, hours }: Pick<Due, 'days' | 'hours'>) => formatLeave(days, hours),
});
