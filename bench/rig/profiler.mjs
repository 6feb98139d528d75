// Loaded into the service by --profile. A message with a file starts the sampling; one without ends it and writes the file.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';

const session = new Session();
session.connect();
await session.post('Profiler.enable');

let file;
process.on('message', async (message) => {
  if (message.file) await session.post('Profiler.start');
  else writeFileSync(file, JSON.stringify((await session.post('Profiler.stop')).profile));
  file = message.file;
  process.send('done');
});
process.channel.unref();
