import { freshDatabase, temporaryFolder } from '../support/machine.js';
import { TestService } from '../support/service.js';

/** Databases, folders and services that last for one test. */
export function useSite() {
  const cleanUps = [];
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
  return {
    defer: (cleanUp: () => unknown) => cleanUps.push(cleanUp),
    folder() {
      const { folder, remove } = temporaryFolder();
      cleanUps.push(remove);
      return folder;
    },
    async database() {
      const { env, remove } = await freshDatabase();
      cleanUps.push(remove);
      return env.DATABASE_URL;
    },
    service(DATABASE_URL: string) {
      const service = new TestService();
      cleanUps.push(() => service.close());
      return service.open({ DATABASE_URL });
    },
  };
}
