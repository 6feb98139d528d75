export { codeOf, describeReason, type MessageFault as Fault, type OutcomeReason } from '../base/sentences/approvals.js';
