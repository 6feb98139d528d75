// What is the same for every caller: the API's documents and the console.
import { fileURLToPath } from 'node:url';
import express, { Router, type RequestHandler } from 'express';
import type { Route } from './route.js';
import type { Services } from './services.js';

const PAGE_FOLDER = fileURLToPath(new URL('../../dist/api-docs', import.meta.url));

/** Most processes are never asked for a document, so each is made on its first request. */
function madeOnce(make: () => Promise<object>): RequestHandler {
  let json: Promise<string> | undefined;
  return async (_request, response) => {
    json ??= make().then((document) => JSON.stringify(document));
    response.type('json').send(await json);
  };
}

export function apiDocuments(routes: Route[], services: Services): Router {
  const openApi = async () =>
    (await import('./documents/openapi.js')).openApiDocument(routes, services.settings.PUBLIC_URL);
  const asyncApi = async () => (await import('./documents/asyncapi.js')).asyncApiDocument(services);
  return Router({ strict: true })
    .get('/openapi.json', madeOnce(openApi))
    .get('/asyncapi.json', madeOnce(asyncApi))
    .get('/docs', (_request, response) => response.sendFile('index.html', { root: PAGE_FOLDER }))
    .get(['/docs/', '/docs/index.html'], (_request, response) => response.redirect('../docs'))
    .use('/docs', express.static(PAGE_FOLDER, { redirect: false }));
}

export const consoleFiles = (): RequestHandler =>
  express.static(fileURLToPath(new URL('../../dist/console', import.meta.url)));
