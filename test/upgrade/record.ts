// Records a released format: node --import tsx test/upgrade/record.ts <the release's dist/main.js> <format number>
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { ADMIN_KEY, Api } from '../support/api.js';
import { freshDatabase, temporaryFolder } from '../support/machine.js';
import { tell } from './story.js';

const [bin, format] = process.argv.slice(2);
const target = path.resolve(`test/upgrade/format-${format}`);
const { folder, remove } = temporaryFolder();

async function record(place: string, settings: Record<string, string>) {
  const env = { ...settings, ADMIN_API_KEY: ADMIN_KEY, REGION: 'KR', PORT: '0' };
  const child = spawn(process.execPath, [path.resolve(bin), 'serve'], { cwd: folder, env });
  const url = await new Promise<string>((resolve) =>
    createInterface(child.stdout).on('line', (line) => line.includes('"serving"') && resolve(JSON.parse(line).url)),
  );
  writeFileSync(path.join(target, `${place}.json`), JSON.stringify(await tell(new Api(url))));
  child.kill();
  await once(child, 'close');
}

mkdirSync(target, { recursive: true });
await record('embedded', { DATA_DIR: 'data' });
execFileSync('tar', ['--owner=0', '--group=0', '-cJf', path.join(target, 'embedded.tar.xz'), 'data'], { cwd: folder });

const database = await freshDatabase(process.env.TEST_DATABASE_URL || 'postgresql://postgres@127.0.0.1:5432/postgres');
await record('server', database.env);
const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', database.env.DATABASE_URL], { encoding: 'utf8' });
// Lines that begin with a backslash are for psql alone.
writeFileSync(path.join(target, 'server.sql'), dump.replace(/^(\\|--).*\n|^\n/gm, ''));
await database.remove();
remove();
