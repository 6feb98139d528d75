// A CPU profile of the timed part alone, without the start or the seeding.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import path from 'node:path';
import type { Child } from './child.js';
import { progress } from './progress.js';

export const PROFILER = new URL('profiler.mjs', import.meta.url).href;

const LINES_SHOWN = 15;

function heaviest(profile: Profiler.Profile, nameOf: (frame: Profiler.ProfileNode['callFrame']) => string) {
  const hits = new Map<string, number>();
  for (const { callFrame, hitCount = 0 } of profile.nodes) {
    hits.set(nameOf(callFrame), (hits.get(nameOf(callFrame)) ?? 0) + hitCount);
  }
  const total = [...hits.values()].reduce((sum, count) => sum + count, 0);
  return [...hits]
    .sort(([, a], [, b]) => b - a)
    .slice(0, LINES_SHOWN)
    .map(([name, count]) => `${((100 * count) / total).toFixed(1).padStart(10)}%  ${name}`)
    .join('\n');
}

const shortPath = (url: string) => url.replace(/.*\/node_modules\//, '').replace(/^file:.*\/dist\//, 'dist/');
const packageOf = (url: string) => /^(node:|(@[^/]+\/)?[^/]+)/.exec(shortPath(url))?.[0];

export async function profiled<T>(child: Child, label: string, work: () => Promise<T>) {
  const tell = (message: { file?: string }) => {
    child.process.send(message);
    return once(child.process, 'message');
  };
  const file = path.resolve(`${label.replaceAll(/\W+/g, '-')}.cpuprofile`);
  await tell({ file });
  const result = await work();
  await tell({});

  const profile = JSON.parse(readFileSync(file, 'utf8')) as Profiler.Profile;
  const byPackage = heaviest(
    profile,
    ({ url, functionName }) => packageOf(url) ?? (functionName.startsWith('(') ? functionName : 'native'),
  );
  const byFunction = heaviest(profile, ({ url, functionName, lineNumber }) =>
    url ? `${functionName || '(anonymous)'}  ${shortPath(url)}:${lineNumber + 1}` : functionName,
  );
  progress(`${path.basename(file)}, own time by package:\n${byPackage}\n      and by function:\n${byFunction}`);
  return result;
}
