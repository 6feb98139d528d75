// Who may call what. The table is written out apart from the routes and roles, so that opening one has to be said twice.
import { allRoutes } from '../../src/http/routes/index.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

const KINDS = '{leave-plans,trip-plans,overtime-plans,cancel-requests}';
const ANYONE = 'nobody admin hr service approval-source reader employee';

/** `*` is a parameter, and braces list alternatives. */
const CALLERS_OF = {
  [ANYONE]: [
    'GET /{healthz,readyz}',
    'POST /sign-in',
    'GET /auth/{methods,login,callback}',
    'POST /auth/logout',
    'GET /calendars/*.ics',
  ],
  'admin hr service reader employee': [
    `GET /v1/${KINDS}{,/*,/*/history}`,
    'GET /v1/employees{,/*}',
    'GET /v1/employees/*/{balances,permits,shifts,ledger,statement,entitlement,leave-limits,unplanned-leave}',
    'GET /v1/{balances,calendar,holidays,leave-types,me,team-absences}',
    'GET /v1/leave-notices{,/*}',
    'GET /v1/teams/*',
  ],
  'admin hr service employee': [
    `POST /v1/${KINDS}{,/preview,/*/cancel,/*/request-approval}`,
    'POST /v1/leave-notices/*/acknowledge',
  ],
  'admin hr service reader': [
    'GET /v1/{teams,events,overdrafts,counts/overdrafts}',
    'GET /v1/employees-without-leave',
    'GET /v1/leave-notices/{due,windows}',
  ],
  'admin hr service': [
    `PUT /v1/${KINDS}/*/approval`,
    'PUT /v1/employees/*{,/shifts,/permits/*}',
    'GET /v1/employees/*/permits/*',
    'POST /v1/employees/*/{rehire,settlement,permits/*/adjustments}',
    'DELETE /v1/employees/*/{rehire,schedules/*}',
    '{PUT,DELETE} /v1/employees/*/policies/*',
    'GET /v1/policies{,/*,/*/members}',
    'GET /v1/new-hires{,/*}',
    'POST /v1/imports/{employees,shifts}',
    'GET /v1/{absences,exports/absences.csv,exports/absences.xlsx}',
    'GET /v1/exports/payouts.{csv,xlsx}',
    '{GET,POST} /v1/payroll-runs',
    'GET /v1/payroll-runs/*{,/lines,/lines.csv,/lines.xlsx}',
  ],
  'admin hr employee': ['{GET,POST} /v1/calendar-feeds', 'DELETE /v1/calendar-feeds/*'],
  'admin hr reader': ['GET /metrics', 'GET /v1/{status,progress,counts/attention}'],
  'admin service approval-source': ['POST /v1/approval-events'],
  'admin hr': [
    'PUT /v1/leave-notices/*/receipt',
    `POST /v1/${KINDS}/*/{approve,reject}`,
    'GET /v1/approval-events{,/*}',
    'POST /v1/approval-events/*/{retry,apply,dismiss}',
    'GET /v1/approval-calls',
    'GET /v1/{set-up,counts/kept-grants}',
    'GET /v1/mail{,/unsent}',
    'POST /v1/mail/unsent/*/{retry,skip}',
    'POST /v1/approval-calls/*/{retry,attempt,dismiss}',
    'DELETE /v1/employees/*',
    '{PUT,DELETE} /v1/policies/*',
    'POST /v1/{policy-previews,policies/*/members}',
    '{GET,PUT,DELETE} /v1/holidays/*/*',
    '{GET,PUT,DELETE} /v1/leave-types/*',
    '{PUT,DELETE} /v1/teams/*',
    '{PUT,DELETE} /v1/new-hires/*',
    'POST /v1/{accruals/run,carry-overs,company-days}',
    'POST /v1/imports/{permits,holidays,leave-plans}',
    'GET /v1/exports/{employees,permits,holidays,shifts,leave-plans,balances,register}.{csv,xlsx}',
    'GET /v1/{audit,register,leave-year,accruals/kept}',
    'GET /v1/{edits,exports/edits.csv,exports/edits.xlsx}',
    'POST /v1/employees/*/permits/*/recalculate',
    'POST /v1/leave-notices',
    '{GET,POST} /v1/year-end',
  ],
  admin: [
    'DELETE /v1/mail',
    'POST /v1/mail/test',
    '{GET,POST} /v1/api-keys',
    'DELETE /v1/api-keys/*',
    'POST /v1/events/replay',
    'DELETE /v1/events/broker',
    'GET /v1/backup',
    '{GET,POST} /v1/webhooks',
    '{GET,PATCH,DELETE} /v1/webhooks/*',
    'POST /v1/webhooks/*/{test,resume,skip,secret}',
  ],
};

function expand(pattern: string): string[] {
  const [braces, alternatives] = /\{([^}]*)\}/.exec(pattern) ?? [];
  return braces ? alternatives.split(',').flatMap((one) => expand(pattern.replace(braces, one))) : [pattern];
}

const TABLE = Object.entries(CALLERS_OF).flatMap(([callers, patterns]) =>
  patterns.flatMap(expand).map((name) => ({ name, callers: callers.split(' ') })),
);

test('the table lists every route once', () => {
  const served = allRoutes(service.app).map(
    ({ method, path }) => `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, '*')}`,
  );
  expect(TABLE.map(({ name }) => name).sort()).toEqual(served.sort());
});

test.each(ANYONE.split(' '))('%s gets in where the table says, and nowhere else', async (role) => {
  const key = role === 'nobody' ? null : await service.key(role, role === 'employee' ? unique('E') : undefined);
  const actual = {};
  const expected = {};
  for (const { name, callers } of TABLE) {
    const [method, path] = name.split(' ');
    // The unknown parameter stops a caller who is let in before anything is done.
    const { status } = await service.call(method, `${path.replaceAll('*', 'x')}?unknown=1`, undefined, { key });
    actual[name] = status === 401 || status === 403 ? status : 'in';
    expected[name] = callers.includes(role) ? 'in' : key ? 403 : 401;
  }
  expect(actual).toEqual(expected);
});
