// A backup of the embedded database while it runs.
import { rmSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import type pg from 'pg';
import { create as createTar } from 'tar';

export const CLUSTER = 'postgres';
const stagingOf = (dataDir: string) => path.resolve(dataDir, 'backups-in-hand');

/** What a process that was killed during a backup left. */
export const clearStaging = (dataDir: string) => rmSync(stagingOf(dataDir), { recursive: true, force: true });

/** There is one connection and no background writer, so the files stand still while that connection is held. */
async function copyCluster(pool: pg.Pool, dataDir: string, target: string): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query('CHECKPOINT');
    await cp(path.resolve(dataDir, CLUSTER), path.join(target, CLUSTER), { recursive: true });
  } finally {
    client.release();
  }
}

/** A gzipped tar of a data folder. It is packed from a copy, so that a slow reader holds up no other work. */
export async function backUp(pool: pg.Pool, dataDir: string): Promise<Readable> {
  await mkdir(stagingOf(dataDir), { recursive: true });
  const copy = await mkdtemp(stagingOf(dataDir) + path.sep);
  const removeCopy = () => rm(copy, { recursive: true, force: true }).catch(() => undefined);
  await copyCluster(pool, dataDir, copy).catch(async (error: unknown) => {
    await removeCopy();
    throw error;
  });
  const archive = Readable.from(createTar({ cwd: copy, gzip: true, portable: true }, [CLUSTER]), { objectMode: false });
  return archive.on('close', () => void removeCopy());
}
