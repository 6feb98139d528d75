import { temporaryFolder } from '../../../support/machine.js';
import { TestService } from '../../../support/service.js';
import { DescribedApi } from '../described-api.js';

export default async (api) => {
  await api.ok('get /v1/progress');
  for (const path of ['set-up', 'balances', 'counts/attention', 'counts/overdrafts', 'counts/kept-grants'])
    await api.ok(`get /v1/${path}`);
  await api.ok('delete /v1/events/broker');

  // Only the embedded database gives a backup.
  const { folder, remove } = temporaryFolder();
  const embedded = new TestService();
  try {
    const described = new DescribedApi(await embedded.open({ DATA_DIR: folder }));
    await described.load();
    await described.ok('get /v1/backup');
    for (const name of described.succeeded) api.succeeded.add(name);
  } finally {
    await embedded.close();
    remove();
  }
};
