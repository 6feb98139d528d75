import express, { type ErrorRequestHandler, type Express } from 'express';
import helmet from 'helmet';
import { isObject } from '../base/json.js';
import { Problem } from '../base/problem.js';
import { apiDocuments } from './api-documents.js';
import { consoleFiles } from './console-files.js';
import { handlerFor } from './dispatch.js';
import { authentication, employeeRateLimit, neverCached, requestLog } from './gate.js';
import { hookRouter } from './hooks.js';
import { loadShedder, refusalPacer } from './overload.js';
import { problemFor, sendProblem } from './problems.js';
import { allRoutes } from './routes/index.js';
import type { Services } from './services.js';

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
  const shed = loadShedder();
  app.use(requestLog(services));
  app.use(['/v1', '/metrics', '/auth', '/sign-in', '/calendars'], neverCached);
  app.use(['/v1', '/metrics'], authentication(services), employeeRateLimit());
  for (const route of routes)
    app[route.method](route.path.replace(/\{(\w+)\}/g, ':$1'), handlerFor(route, services, shed));
  app.use(hookRouter(services));
  app.use(pageHeaders, apiDocuments(routes, services), consoleFiles());
  app.use((request) => {
    throw new Problem('not-found', `There is no ${request.method} at this path. /docs lists the routes.`);
  });
  return app.use(answerFailure(services));
}
