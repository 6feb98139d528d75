// An employee's name and id, as a link to their page.
import { useEmployeeNames } from '../api/employee-names.js';
import { employeeLink } from '../route.js';
import { word } from '../text/words.js';

export function EmployeeLink({ id }: { id: string }) {
  const name = useEmployeeNames([id])(id);
  return (
    <a href={employeeLink(id)}>
      <bdi>{name ?? id}</bdi> {name && <span class="muted">{id}</span>}
    </a>
  );
}

export const employeeColumn = () => ({
  title: word('employee'),
  cell: ({ employeeId }: { employeeId: string }) => <EmployeeLink id={employeeId} />,
});
