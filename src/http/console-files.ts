import { fileURLToPath } from 'node:url';
import express, { type RequestHandler } from 'express';

export const consoleFiles = (): RequestHandler =>
  express.static(fileURLToPath(new URL('../../dist/console', import.meta.url)));
