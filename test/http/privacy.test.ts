import { z } from 'zod';
import { RIGHTS, rolesThatMay } from '../../src/http/auth/caller.js';
import { jsonSchemaOf } from '../../src/http/documents/json-schema.js';
import { concealedType, hidingType, maskedView, maskOf, privateText } from '../../src/http/privacy.js';
import { allRoutes } from '../../src/http/routes/index.js';
import { useService } from '../support/service.js';

const service = useService();

const SECRET = 'Sick';
const PRIVATE_FIELDS = [
  ...['leaveType', 'reason', 'rejectReason', 'note', 'draftUrl', 'eventDate'],
  ...['aliases', 'reducedHours', 'attendance', 'parts'],
];
const reader = { role: 'reader', employeeId: null };
const lead = { role: 'employee', employeeId: 'lead' };

const viewOf = (schema, caller, employeeId?) =>
  maskedView(service.app.database.sql, maskOf(schema), caller, employeeId);

/** For each private field of a JSON schema, a value that has that field and no other. */
function probesOf(schema, path = '') {
  const options = schema.anyOf ?? schema.oneOf ?? schema.allOf ?? [];
  const items = schema.items ? probesOf(schema.items, path).map(({ at, value }) => ({ at, value: [value] })) : [];
  const fields = Object.entries({
    ...schema.properties,
    ...(schema.additionalProperties && { '*': schema.additionalProperties }),
  }).flatMap(([name, field]) => {
    const probes = PRIVATE_FIELDS.includes(name)
      ? [{ at: `${path}.${name}`, value: SECRET }]
      : probesOf(field, `${path}.${name}`);
    return probes.map(({ at, value }) => ({ at, value: { [name]: value } }));
  });
  return [...options.flatMap((option) => probesOf(option, path)), ...items, ...fields];
}

test('every private field that a reader or an employee could be sent is marked', async () => {
  const isForLimitedRole = ({ needs }) =>
    needs !== 'nothing' && rolesThatMay(needs).some((role) => RIGHTS[role].seesPrivate !== 'all');
  // The leave types' own `attendance` is about nobody.
  const routes = allRoutes(service.app).filter(
    (route) => route.answer && isForLimitedRole(route) && route.path !== '/v1/leave-types',
  );
  const probed = new Set();
  const unmarked = [];
  for (const { method, path, answer } of routes) {
    const view = maskOf(answer) && (await viewOf(answer, reader));
    for (const { at, value } of probesOf(jsonSchemaOf(answer))) {
      probed.add(at.split('.').at(-1));
      if (JSON.stringify(view ? view(value) : value).includes(SECRET)) unmarked.push(`${method} ${path} ${at}`);
    }
  }
  expect(unmarked).toEqual([]);
  expect(probed).toEqual(new Set(PRIVATE_FIELDS));
});

test('a route that needs no key has nothing private, as it has no caller to mask it for', () => {
  const open = allRoutes(service.app).filter(({ needs, answer }) => needs === 'nothing' && answer);
  expect(open.flatMap(({ answer }) => probesOf(jsonSchemaOf(answer)))).toEqual([]);
});

describe('a mark', () => {
  const note = z.object({ reason: privateText.describe('Why'), leaveType: concealedType.nullable() });
  const full = { reason: 'flu', leaveType: SECRET };
  const masked = { leaveType: 'Confidential' };

  test('is applied for the nearest employee, else for the one in the path, else for a stranger', async () => {
    const schema = z.array(note.extend({ employeeId: z.string().optional(), inner: note.nullable() }));
    const rows = ['lead', 'member', undefined].map((employeeId) => ({ employeeId, ...full, inner: full }));
    const seen = async (inPath) => (await viewOf(schema, lead, inPath))(rows).map(({ inner }) => inner);
    expect(await seen('lead')).toEqual([full, masked, full]);
    expect(await seen(undefined)).toEqual([full, masked, masked]);
    expect(rows[1]).toMatchObject(full);
  });

  test('holds within a union', async () => {
    const view = await viewOf(z.union([z.object({ days: z.number() }), note]), reader);
    expect([view(full), view({ days: 1 })]).toEqual([masked, { days: 1 }]);
  });

  test.each([
    ['the element of a list', z.array(concealedType)],
    ['an option of a union', z.union([z.number(), concealedType.nullable()])],
    ['a record', z.record(z.string(), note)],
    ['a tuple', z.tuple([note])],
    ['an intersection', z.intersection(note, z.object({}))],
    ['a transform', note.transform((value) => value)],
  ])('that would be passed over, in %s, is refused', (_, field) => {
    expect(() => maskOf(z.object({ field }))).toThrow(/private/i);
  });

  test('hides an item from its list, and refuses an answer that is that item', async () => {
    const item = z.object({ leaveType: hidingType });
    const annual = { leaveType: 'Annual' };
    expect((await viewOf(z.array(item), reader))([full, annual])).toEqual([annual]);
    const view = await viewOf(item, reader);
    expect(() => view(full)).toThrow(expect.objectContaining({ code: 'forbidden' }));
  });
});

test("an employee sees the reasons in their own plan's history, also through a repeat of an Idempotency-Key", async () => {
  const employeeId = await service.employee();
  const own = { key: await service.key('employee', employeeId), headers: { 'Idempotency-Key': 'once' } };
  const submit = () => service.submit(employeeId, '2027-03-08', undefined, { leaveType: SECRET, reason: 'flu' }, own);
  const first = await submit().expect(201);
  expect(first.body).toMatchObject({ kind: 'leave-plan', leaveType: SECRET, reason: 'flu' });
  expect((await submit().expect(201)).text).toBe(first.text);

  const path = `/v1/leave-plans/${first.body.id}`;
  await service.expect(200, 'POST', `${path}/cancel`, { reason: 'recovered' });
  expect((await service.get(`${path}/history`, own)).items[1].reason).toBe('recovered');
  const { items } = await service.get(`${path}/history`, { key: await service.key('reader') });
  expect(items[1]).not.toHaveProperty('reason');
});
