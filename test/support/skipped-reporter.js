import path from 'node:path';

/** Names the suites that were skipped for want of a server or a browser. */
export default class SkippedReporter {
  onRunComplete(_contexts, { testResults }) {
    const skipped = testResults.flatMap(({ testFilePath, testResults: tests }) =>
      tests
        .flatMap(({ ancestorTitles }) => ancestorTitles.filter((title) => title.includes('(skipped: needs')))
        .map((title) => `  ${path.relative('.', testFilePath)}: ${title}`),
    );
    if (skipped.length > 0) console.log(['\nSkipped suites:', ...new Set(skipped)].join('\n'));
  }
}
