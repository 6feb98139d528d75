// Which server a command talks to, and with which key.
import { localServerUrl, localUrl, storedAdminKey } from '../base/data-folder.js';
import { parseSettings, readEnvironment, settingsSchema } from '../base/settings.js';
import { Client, Failure } from './client.js';

const localSettings = settingsSchema.pick({
  HOST: true,
  PORT: true,
  DATABASE_URL: true,
  DATA_DIR: true,
  ADMIN_API_KEY: true,
});

function checkedUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash)
    throw new Failure(
      '--url or LEAVEBOOK_URL must be a plain http:// or https:// address, such as http://127.0.0.1:3000',
    );
  return url.href.replace(/\/+$/, '');
}

/** The server that this folder's settings describe. Its stored key is offered only while it is known to run. */
function localServer(): { url: string; key?: string; isStopped: boolean } {
  const { HOST, PORT, DATABASE_URL, DATA_DIR, ADMIN_API_KEY } = parseSettings(localSettings, readEnvironment());
  const running = DATABASE_URL ? undefined : localServerUrl(DATA_DIR);
  if (running) return { url: running, key: ADMIN_API_KEY ?? storedAdminKey(DATA_DIR), isStopped: false };
  return { url: localUrl(HOST, PORT), key: ADMIN_API_KEY, isStopped: !DATABASE_URL };
}

function withLocalKey(wanted: string | undefined): Client {
  const { url, key, isStopped } = localServer();
  const isLocal = !wanted || [url, url.replace('//127.0.0.1:', '//localhost:')].includes(wanted);
  if (isLocal && key) return new Client(url, key);
  if (wanted || !isStopped) throw new Failure(`Give a key for ${wanted ?? url}, in LEAVEBOOK_API_KEY or with --key`);
  throw new Failure(
    'No Leavebook is running in this folder. Start one with `leavebook serve`, or set LEAVEBOOK_URL and LEAVEBOOK_API_KEY',
  );
}

export function clientFor(flags: { url?: string; key?: string }): Client {
  // An unset shell variable must not turn a command meant for elsewhere on the local server, with its admin key.
  if ([flags.url, flags.key].some((flag) => flag?.trim() === ''))
    throw new Failure('--url and --key must not be blank');
  // Not from .env: whichever folder one stands in could then redirect the key in one's shell.
  const url = (flags.url ?? process.env.LEAVEBOOK_URL)?.trim();
  const key = (flags.key ?? process.env.LEAVEBOOK_API_KEY)?.trim();
  const wanted = url ? checkedUrl(url) : undefined;
  if (!key) return withLocalKey(wanted);
  if (!/^[\x21-\x7e]+$/.test(key))
    throw new Failure('--key or LEAVEBOOK_API_KEY must be printable ASCII without spaces');
  return new Client(wanted ?? localServer().url, key);
}
