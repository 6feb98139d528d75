// The arithmetic of dates, regions and shifts, which the console needs for a form that is not saved yet.
const sharedWithConsole = '^src/(base/(dates|leave-defaults|lists|regions|units)|calendar/work-week\\.rules)\\.ts$';

// A folder may import only from those after it.
const layers = [
  'cli',
  'http',
  'connectors',
  'files',
  'absences',
  'operations',
  'notifications',
  'year',
  'bulk',
  'kinds',
  'policies',
  'balances',
  'calls',
  'inbox',
  'plans',
  'people',
  'calendar',
  'jobs',
  'messaging',
  'base',
];

module.exports = {
  forbidden: [
    ...layers.map((layer, index) => ({
      name: `${layer}-imports-point-down`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: {
        path: `^src/(${['main', 'serve', 'app', 'background', 'console', ...layers.slice(0, index)].join('|')})[./]`,
      },
    })),
    {
      name: 'console-uses-only-the-public-api',
      severity: 'error',
      from: { path: '^src/console/' },
      to: { path: '^src/(?!console/|base/sentences/)', pathNot: sharedWithConsole, dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'shared-arithmetic-runs-anywhere',
      severity: 'error',
      from: { path: sharedWithConsole },
      to: { pathNot: sharedWithConsole },
    },
    {
      name: 'sentences-run-anywhere',
      severity: 'error',
      from: { path: '^src/base/sentences/' },
      to: { pathNot: '^src/base/sentences/' },
    },
    {
      name: 'kinds-know-no-other-but-leave',
      severity: 'error',
      from: { path: '^src/kinds/([^/]+)/' },
      // Overtime reads leave for its weekly limit, and can be paid in leave.
      to: { path: '^src/kinds/(?!$1/|leave/)' },
    },
    {
      name: 'rules-are-pure',
      severity: 'error',
      from: { path: '\\.rules\\.ts$' },
      to: { path: '^src/base/database/', dependencyTypesNot: ['type-only'] },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '/generated/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
