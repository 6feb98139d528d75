import { Router } from 'express';
import type { Services } from './services.js';

/** Callbacks come in each sender's own form, so they are no routes. */
export const hookRouter: (services: Services) => Router = () => Router();
