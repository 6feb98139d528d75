export { reachOf } from './charging.rules.js';
export { grantedOf, type Permit } from './permit.rules.js';
