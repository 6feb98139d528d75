// The layers of the HTTP server, in order: the gate, the routes, the hook, and what is the same for every caller.
import { createServer, IncomingMessage, ServerResponse, type Server, type ServerOptions } from 'node:http';
import { fileURLToPath } from 'node:url';
import express, { Router, type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import { Problem } from '../base/problem.js';
import { handlerFor } from './dispatch.js';
import { gate } from './gate.js';
import { hookRouter } from './hooks.js';
import { employeeQueues, loadShedder } from './overload.js';
import { answerFailure } from './problems.js';
import type { Route, Services } from './route.js';
import { allRoutes } from './routes/index.js';

const pageHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  // TLS ends at a proxy, whose decision this is.
  strictTransportSecurity: false,
});

const DOCS_FOLDER = fileURLToPath(new URL('../../dist/api-docs', import.meta.url));
const CONSOLE_FOLDER = fileURLToPath(new URL('../../dist/console', import.meta.url));

/** Most processes are never asked for a document, so each is made on its first request. */
function madeOnce(make: () => Promise<object>): RequestHandler {
  let json: Promise<string> | undefined;
  return async (_request, response) => {
    json ??= make().then((document) => JSON.stringify(document));
    response.type('json').send(await json);
  };
}

function apiDocuments(routes: Route[], services: Services): Router {
  const openApi = async () =>
    (await import('./documents/openapi.js')).openApiDocument(routes, services.settings.PUBLIC_URL);
  const asyncApi = async () => (await import('./documents/asyncapi.js')).asyncApiDocument(services);
  return Router({ strict: true })
    .get('/openapi.json', madeOnce(openApi))
    .get('/asyncapi.json', madeOnce(asyncApi))
    .get('/docs', (_request, response) => response.sendFile('index.html', { root: DOCS_FOLDER }))
    .get(['/docs/', '/docs/index.html'], (_request, response) => response.redirect('../docs'))
    .use('/docs', express.static(DOCS_FOLDER, { redirect: false }));
}

export function createHttpApp(services: Services): Express {
  const app = express().disable('x-powered-by').enable('case sensitive routing');
  const routes = allRoutes(services);
  const limits = { shedCallers: loadShedder(), queueOf: employeeQueues() };
  app.use(gate(services));
  for (const route of routes)
    app[route.method](route.path.replace(/\{(\w+)\}/g, ':$1'), handlerFor(route, services, limits));
  app.use(hookRouter(services));
  app.use(pageHeaders, apiDocuments(routes, services), express.static(CONSOLE_FOLDER));
  app.use((request) => {
    throw new Problem('not-found', { why: 'no-route', method: request.method });
  });
  return app.use(answerFailure(services.log));
}

/**
 * Express gives each request and response another prototype, which makes V8 slow at all that touches them afterwards.
 * This server makes them with that prototype from the start.
 */
export function serverFor(app: Express, options: ServerOptions = {}): Server {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express['response'];
  return createServer({ ...options, IncomingMessage: AppRequest, ServerResponse: AppResponse }, app);
}
