export type { Repeatable } from '../../base/sentences/files.js';
