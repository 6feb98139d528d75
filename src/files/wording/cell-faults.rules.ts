export { CELL_FAULTS } from '../../base/sentences/files.js';
