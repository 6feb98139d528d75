import supertest from 'supertest';
import { createApprovalService } from '../../examples/approval-service/service.js';

function start() {
  const announced = [];
  const app = createApprovalService({ token: 'token', announce: async (message) => announced.push(message) });
  const leavebook = supertest.agent(app).set('Authorization', 'Bearer token');
  const create = async (fields = {}) =>
    (
      await leavebook
        .post('/documents')
        .send({ reference: 'R1', kind: 'leave-plan', employeeId: 'E1', fields })
        .expect(201)
    ).body.documentId;
  return { announced, leavebook, create, person: supertest(app) };
}

test('it keeps one document a reference, for the holder of the token', async () => {
  const { leavebook, person, create } = start();
  const documentId = await create();
  expect(await create()).toBe(documentId);
  await leavebook.get('/documents?reference=R1').expect(200, { items: [{ documentId }] });
  await leavebook.get('/documents/other').expect(404);
  await person.get(`/documents/${documentId}`).expect(401);
});

test('a decision is announced, can be looked up, and cannot be withdrawn', async () => {
  const { leavebook, person, create, announced } = start();
  const documentId = await create();
  await person
    .post(`/decisions/${documentId}`)
    .type('form')
    .send({ status: 'Rejected', rejectReason: 'Busy week' })
    .expect(303);
  expect(announced).toMatchObject([{ documentId, status: 'Rejected', rejectReason: 'Busy week' }]);
  await leavebook.get(`/documents/${documentId}`).expect(200, announced[0]);
  await leavebook.post(`/documents/${documentId}/withdraw`).expect(409);
});

test('a withdrawal can be repeated, and ends the decision', async () => {
  const { leavebook, person, create, announced } = start();
  const documentId = await create();
  await leavebook.post(`/documents/${documentId}/withdraw`).expect(200);
  await leavebook.post(`/documents/${documentId}/withdraw`).expect(200);
  await person.post(`/decisions/${documentId}`).type('form').send({ status: 'Approved' }).expect(409);
  expect(announced).toMatchObject([{ status: 'Withdrawn' }]);
});

test("its page shows an employee's text as text", async () => {
  const { person, create } = start();
  await create({ reason: '<img src=x>' });
  expect((await person.get('/')).text).toContain('&#60;img src=x&#62;');
});
