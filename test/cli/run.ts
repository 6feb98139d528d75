// The built command line, as a real process in a folder of its own.
import { execFile } from 'node:child_process';
import { ADMIN_KEY, type Api } from '../support/api.js';
import { temporaryFolder } from '../support/machine.js';
import { BIN } from '../support/serve-process.js';

export function useCli(server?: Api) {
  const { folder, remove } = temporaryFolder();
  afterAll(remove);

  /** `line` is split at its spaces. */
  function run(line: string, more: Record<string, string> = {}) {
    const env = { ...(server && { LEAVEBOOK_URL: server.url, LEAVEBOOK_API_KEY: ADMIN_KEY }), ...more };
    return new Promise<{ code; out: string; err: string }>((resolve) =>
      execFile(process.execPath, [BIN, ...line.split(' ')], { cwd: folder, env }, (error, out, err) =>
        resolve({ code: error ? error.code : 0, out, err }),
      ),
    );
  }

  return {
    folder,
    run,
    async output(line: string, env?) {
      const result = await run(line, env);
      expect(result).toMatchObject({ code: 0 });
      return result.out;
    },
    /** It must fail with one line that gives this cause. Gives what it printed besides. */
    async fails(line: string, cause: RegExp, env?) {
      const { code, out, err } = await run(line, env);
      expect({ code, lines: err.trimEnd().split('\n') }).toEqual({ code: 1, lines: [expect.stringMatching(cause)] });
      return out;
    },
  };
}
