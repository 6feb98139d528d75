import { Router } from 'express';
import type { Route } from './route.js';
import type { Services } from './services.js';

export const apiDocuments: (routes: Route[], services: Services) => Router = () => Router();
