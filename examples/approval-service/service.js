// The four calls that Leavebook makes to an approval service, and a page where a person decides.
import { randomUUID } from 'node:crypto';
import express from 'express';
import { renderPage } from './page.js';

/** `announce` delivers an approval message to Leavebook. Documents are kept in memory. */
export function createApprovalService({ token, announce }) {
  const documents = new Map();

  const messageOf = ({ documentId, status, approverId, rejectReason, eventId, occurredAt }) => ({
    documentId,
    status,
    approverId,
    rejectReason,
    eventId,
    occurredAt,
  });
  const withReference = (reference) => [...documents.values()].filter((document) => document.reference === reference);
  const moveTo = (document, status, more) =>
    Object.assign(document, { status, eventId: randomUUID(), occurredAt: new Date().toISOString(), ...more });

  async function settle(document, status, more) {
    moveTo(document, status, more);
    // The decision stands even if its message is lost: Leavebook looks silent documents up.
    await announce(messageOf(document)).catch((error) =>
      console.error(`${document.documentId} was not announced: ${error.message}`),
    );
  }

  const app = express();
  app.use('/documents', express.json(), (request, response, next) => {
    if (token && request.get('authorization') !== `Bearer ${token}`) response.sendStatus(401);
    else next();
  });
  app.param('documentId', (_request, response, next, documentId) => {
    response.locals.document = documents.get(documentId);
    if (response.locals.document) next();
    else response.sendStatus(404);
  });

  app.post('/documents', (request, response) => {
    const { reference, kind, employeeId, fields } = request.body ?? {};
    if (![reference, kind, employeeId].every((value) => typeof value === 'string')) return response.sendStatus(422);
    // One document a reference makes a repeated call harmless.
    const document =
      withReference(reference)[0] ??
      moveTo({ documentId: `DOC-${randomUUID().slice(0, 13)}`, reference, kind, employeeId, fields }, 'InProgress');
    documents.set(document.documentId, document);
    response.status(201).json({ documentId: document.documentId });
  });

  app.get('/documents', (request, response) => {
    response.json({ items: withReference(request.query.reference).map(({ documentId }) => ({ documentId })) });
  });

  app.get('/documents/:documentId', (_request, response) => response.json(messageOf(response.locals.document)));

  app.post('/documents/:documentId/withdraw', async (_request, response) => {
    const { document } = response.locals;
    if (['Approved', 'Rejected'].includes(document.status)) return response.sendStatus(409);
    if (document.status === 'InProgress') await settle(document, 'Withdrawn');
    response.json(messageOf(document));
  });

  app.get('/', (_request, response) => {
    response.set(
      'Content-Security-Policy',
      "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
    );
    response.send(renderPage([...documents.values()].reverse()));
  });

  app.post('/decisions/:documentId', express.urlencoded(), async (request, response) => {
    const { document } = response.locals;
    const { status, rejectReason } = request.body ?? {};
    if (!['Approved', 'Rejected'].includes(status)) return response.sendStatus(400);
    if (document.status !== 'InProgress') return response.sendStatus(409);
    await settle(document, status, {
      approverId: 'example-approver',
      rejectReason: status === 'Rejected' ? rejectReason : undefined,
    });
    response.redirect(303, '/');
  });

  return app;
}
