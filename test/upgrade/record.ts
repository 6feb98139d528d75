// Records a released format: node --import tsx test/upgrade/record.ts <a built checkout of the release> <format number>
// The release runs in this process, with its own TestService, so that the story can set the clock and leave jobs waiting.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { finishJobs } from '../support/jobs.js';
import { freshDatabase, temporaryFolder } from '../support/machine.js';
import { readAll, READS_AFTER_JOBS, tell } from './story.js';

const [checkout, format] = process.argv.slice(2);
const target = path.resolve(`test/upgrade/format-${format}`);
const { TestService } = await import(pathToFileURL(path.resolve(checkout, 'test/support/service.ts')).href);

async function record(place: string, env: Record<string, string>, saveStore: () => void) {
  const service = await new TestService().open(env);
  const told = await tell(service);
  await service.close();
  saveStore();

  // What the release itself makes of the waiting jobs is what a later one must make of them.
  const resumed = await new TestService().open(env);
  resumed.now = new Date(told.at);
  await finishJobs(resumed);
  const afterJobs = await readAll(resumed, READS_AFTER_JOBS);
  await resumed.close();
  writeFileSync(path.join(target, `${place}.json`), JSON.stringify({ ...told, afterJobs }));
}

mkdirSync(target, { recursive: true });
const { folder, remove } = temporaryFolder();
process.chdir(folder);
await record('embedded', { DATA_DIR: 'data' }, () => {
  const archive = path.join(target, 'embedded.tar.xz');
  execFileSync('tar', ['--owner=0', '--group=0', '--use-compress-program=xz -9e', '-cf', archive, 'data']);
});

const database = await freshDatabase(process.env.TEST_DATABASE_URL || 'postgresql://postgres@127.0.0.1:5432/postgres');
await record('server', database.env, () => {
  const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', database.env.DATABASE_URL], { encoding: 'utf8' });
  // Lines that begin with a backslash are for psql alone.
  writeFileSync(path.join(target, 'server.sql'), dump.replace(/^(\\|--).*\n|^\n/gm, ''));
});
await database.remove();
remove();
