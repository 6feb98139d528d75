export type { WorkName as LongWork } from './progress.js';
