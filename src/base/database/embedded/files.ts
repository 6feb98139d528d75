// PGlite never calls fsync, so by default a power cut loses commits and can corrupt the database.
import fs from 'node:fs';
import path from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

interface FileLayer {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  /** Turns Node's error into an errno. */
  tryFSOperation(operation: () => void): void;
}

function syncDescriptor(descriptor: number): void {
  // Windows cannot sync a folder.
  if (process.platform !== 'win32' || fs.fstatSync(descriptor).isFile()) fs.fsyncSync(descriptor);
}

export function syncPath(fileOrFolder: string): void {
  const descriptor = fs.openSync(fileOrFolder, process.platform === 'win32' ? 'r+' : 'r');
  try {
    syncDescriptor(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncTree(folder: string): void {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) syncPath(path.join(folder, name));
  syncPath(folder);
}

/** Has its fsync before PostgreSQL starts, because recovery ends with a checkpoint that lets old WAL go. */
export class SyncedFiles extends NodeFS {
  override async init(postgres: PGlite, options: Parameters<NodeFS['init']>[1]) {
    const addFsync = (module: object) => {
      const { NODEFS: files } = module as { NODEFS: FileLayer };
      files.stream_ops.fsync = ({ nfd }) => {
        files.tryFSOperation(() => syncDescriptor(nfd));
        return 0;
      };
    };
    return super.init(postgres, { ...options, preRun: [...(options.preRun ?? []), addFsync] });
  }
}
