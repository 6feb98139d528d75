import type { Route } from '../route.js';
import type { Services } from '../services.js';

export const fileRoutes: (services: Services) => Route[] = () => [];
