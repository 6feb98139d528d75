import { createServer, IncomingMessage, ServerResponse, type Server, type ServerOptions } from 'node:http';
import express, { type ErrorRequestHandler, type Express } from 'express';
import helmet from 'helmet';
import { isObject } from '../base/json.js';
import { Problem } from '../base/problem.js';
import { handlerFor } from './dispatch.js';
import { gate } from './gate.js';
import { hookRouter } from './hooks.js';
import { employeeQueues, loadShedder, refusalPacer } from './overload.js';
import { problemFor, sendProblem } from './problems.js';
import { allRoutes } from './routes/index.js';
import type { Services } from './services.js';
import { apiDocuments, consoleFiles } from './static-files.js';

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

function answerFailure({ log }: Services): ErrorRequestHandler {
  const pauseFor = refusalPacer();
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express knows an error handler by its four parameters
  return (err: unknown, _request, response, _next) => {
    // The caller hung up during a download.
    if (isObject(err) && err.code === 'ERR_STREAM_PREMATURE_CLOSE') return;
    const problem = problemFor(err);
    const { requestId, caller } = response.locals;
    if (problem.code === 'internal') log.error({ requestId, err }, 'a request failed');
    else if (problem.code === 'unavailable' && problem !== err)
      log.warn({ requestId, err }, 'the database did not serve a request');
    const pause = caller || problem.code === 'unavailable' ? 0 : pauseFor();
    if (response.headersSent) response.destroy();
    else if (pause > 0) setTimeout(() => sendProblem(response, problem), pause);
    else sendProblem(response, problem);
  };
}

export function createHttpApp(services: Services): Express {
  const app = express().disable('x-powered-by').enable('case sensitive routing');
  const routes = allRoutes(services);
  const limits = { shedCallers: loadShedder(), queueOf: employeeQueues() };
  app.use(gate(services));
  for (const route of routes)
    app[route.method](route.path.replace(/\{(\w+)\}/g, ':$1'), handlerFor(route, services, limits));
  app.use(hookRouter(services));
  app.use(pageHeaders, apiDocuments(routes, services), consoleFiles());
  app.use((request) => {
    throw new Problem('not-found', { why: 'no-route', method: request.method });
  });
  return app.use(answerFailure(services));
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
