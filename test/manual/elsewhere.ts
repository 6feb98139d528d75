// The blocks that examples.test.ts does not run as a page's shell or settings, each known by how it begins.
import type { Block } from './blocks.js';

interface Exception {
  page: string;
  start: string;
  /** The file that runs the block, or else the one that comes nearest. */
  coveredBy: string;
  /** Why no test runs it as it is written. */
  notRun?: string;
}

const NPM = 'it installs or starts the project that the tests are running in';
const DOCKER = 'it needs Docker';

export const ELSEWHERE: Exception[] = [
  { page: 'docs/kinds.md', start: 'import', coveredBy: 'test/manual/examples.test.ts' },
  { page: 'docs/operations.md', start: 'CREATE ROLE', coveredBy: 'test/manual/postgres.test.ts' },
  { page: 'docs/operations.md', start: 'pg_dump', coveredBy: 'test/manual/postgres.test.ts' },
  { page: 'docs/sign-in.md', start: 'location', coveredBy: 'test/browser/sign-in-company.test.ts' },
  // The whole page.
  { page: 'docs/writing-a-connector.md', start: '', coveredBy: 'test/connectors/tutorial.test.ts' },

  { page: 'README.md', start: 'npm ci && npm start', coveredBy: 'test/manual/examples.test.ts', notRun: NPM },
  { page: 'README.md', start: 'npm ci && npm test', coveredBy: '.ci/run', notRun: NPM },
  { page: 'README.md', start: 'npm ci && npm pack', coveredBy: 'scripts/check-package.mjs', notRun: NPM },
  { page: 'README.md', start: 'export ADMIN_API_KEY', coveredBy: 'test/servers/rabbitmq.test.ts', notRun: DOCKER },
  {
    page: 'docs/operations.md',
    start: 'rabbitmqctl',
    coveredBy: 'test/servers/rabbitmq.test.ts',
    notRun: "it needs the broker's own machine and account",
  },
  {
    page: 'docs/operations.md',
    start: 'rule_files',
    coveredBy: 'test/operations/metrics.test.ts',
    notRun: 'it needs Prometheus',
  },
  {
    page: 'docs/operations.md',
    start: 'DATABASE_URL=',
    coveredBy: 'test/servers/leaving-embedded.test.ts',
    notRun: "it names the reader's server, and that test runs the command with its own",
  },
  { page: 'docs/performance.md', start: 'npm run bench', coveredBy: 'bench/main.ts', notRun: 'it takes 30 minutes' },
  {
    page: 'docs/statements.md',
    start: 'opening +',
    coveredBy: 'test/balances/statement-property.test.ts',
    notRun: 'it is a formula',
  },
  {
    page: 'examples/approval-service/README.md',
    start: 'APPROVAL_SERVICE_URL=',
    coveredBy: 'test/manual/examples.test.ts',
    notRun: NPM,
  },
  {
    page: 'examples/approval-service/README.md',
    start: 'export ADMIN_API_KEY',
    coveredBy: 'test/examples/demo.test.ts',
    notRun: DOCKER,
  },
  {
    page: 'examples/subscriber/README.md',
    start: 'createdb',
    coveredBy: 'test/examples/subscriber.test.ts',
    notRun: "it names the reader's servers, and that test runs the subscriber with its own",
  },
  {
    page: 'examples/temporal/README.md',
    start: 'npm ci',
    coveredBy: 'examples/temporal/retry.test.js',
    notRun: 'it needs a Temporal server',
  },
];

export const fits = ({ page, start }: Exception, block: Block) => block.page === page && block.code.startsWith(start);
