import type { Route } from '../route.js';
import type { Services } from '../services.js';

export const yearRoutes: (services: Services) => Route[] = () => [];
