import { describeWarning, type Warning } from '../../base/sentences/files.js';

export type { Warning };
export const warningText = (warning: Warning) => describeWarning(warning);
