import { encodeCursor } from '../../src/http/pages.js';
import { placeEvents } from '../../src/messaging/feed.js';
import { rewriteEvents, writeEvents } from '../../src/messaging/outbox.js';
import { describeWith } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

const eventsNamed = (...subjects: string[]) => subjects.map((subject) => ({ type: 'test', subject, data: {} }));
const write = (tx, ...subjects: string[]) => writeEvents(tx, eventsNamed(...subjects), new Date().toISOString());

/** Reads on from where it stopped. */
async function follower(limit = 1000, filter = '') {
  let cursor = '';
  const readOn = async (pageSize = limit) => {
    const subjects = [];
    for (;;) {
      const { items, next } = await service.get(`/v1/events?limit=${pageSize}&cursor=${cursor}${filter}`);
      cursor = next;
      if (items.length === 0) return subjects;
      subjects.push(...items.map(({ subject }) => subject));
    }
  };
  await readOn(1000);
  return readOn;
}

test('pages may begin and end anywhere within a large batch', async () => {
  const readOn = await follower(97);
  const subjects = Array.from({ length: 620 }, (_, index) => `line\n${index}`);
  for (const batch of [subjects.slice(0, 1), subjects.slice(1, 600), subjects.slice(600)])
    await service.app.database.transaction((tx) => write(tx, ...batch));
  expect(await readOn()).toEqual(subjects);
});

test('a filter by type finds its events however many others lie between them', async () => {
  const readOn = await follower(2, '&type=wanted.one,also.*');
  const others = eventsNamed(...Array.from({ length: 2500 }, String));
  const events = ['wanted.one', 'wanted.one-more', 'also.two', 'wanted.one'].flatMap((type, index) => [
    ...others,
    { type, subject: `${type} ${index}`, data: {} },
  ]);
  await service.app.database.transaction((tx) => writeEvents(tx, events, new Date().toISOString()));
  expect(await readOn()).toEqual(['wanted.one 0', 'also.two 2', 'wanted.one 3']);
  await service.expect(400, 'GET', '/v1/events?type=approved');
});

test('erased events are passed over, and a cursor that stood on one goes on', async () => {
  const { database } = service.app;
  const readOn = await follower(1);
  await database.transaction((tx) => write(tx, 'kept', 'gone "1"'));
  expect(await readOn()).toEqual(['kept', 'gone "1"']);
  for (const batch of [['gone "1"'], ['gone "1"', 'gone "12"', 'gone "1"'], ['last']])
    await database.transaction((tx) => write(tx, ...batch));
  await database.transaction((tx) =>
    rewriteEvents(tx, ['gone "1'], (event) => (event.subject === 'gone "1"' ? null : event)),
  );
  expect(await readOn()).toEqual(['gone "12"', 'last']);
});

describe('a cursor', () => {
  const readFrom = (cursor: string) => service.call('GET', `/v1/events?cursor=${cursor}`);
  async function newest() {
    let page = { next: '', caughtUp: false };
    while (!page.caughtUp) page = await service.get(`/v1/events?limit=1000&cursor=${page.next}`);
    return page.next;
  }

  test('from a future that a restore has undone is expired, however far the feed has grown again', async () => {
    const { database } = service.app;
    const beforeBackup = await newest();
    const { head } = await database.sql.prisma.feed.findFirst();
    await database.transaction((tx) => write(tx, 'lost', 'lost'));
    const lost = await newest();
    await database.sql.run`DELETE FROM outbox WHERE "lastPosition" > ${head}`;
    await database.sql.run`UPDATE feed SET head = ${head}`;

    for (const subject of ['first', 'second', 'third']) {
      await database.transaction((tx) => write(tx, subject));
      expect((await readFrom(lost).expect(410)).body).toMatchObject({ code: 'cursor-expired', why: 'restored' });
    }
    expect((await readFrom(beforeBackup).expect(200)).body.items).toHaveLength(3);
  });

  test('of release 0.1, which has no mark, goes on from an event of that release only', async () => {
    const { database } = service.app;
    await newest();
    const head = Number((await database.sql.prisma.feed.findFirst()).head);
    await database.sql.run`UPDATE outbox SET mark = NULL`;
    await database.transaction((tx) => write(tx, 'after the upgrade'));
    expect((await readFrom(encodeCursor(head)).expect(200)).body.items).toMatchObject([
      { subject: 'after the upgrade' },
    ]);
    await readFrom(encodeCursor(head + 1)).expect(410);
  });
});

describeWith(['postgres'], 'with concurrent writers', () => {
  test('an event that was written first but commits last is not skipped', async () => {
    const { database } = service.app;
    const readOn = await follower();
    await database.transaction(async (slow) => {
      await write(slow, 'slow');
      await database.transaction((quick) => write(quick, 'quick'));
      expect(await readOn()).toEqual(['quick']);
    });
    expect(await readOn()).toEqual(['slow']);
  });

  test('several processes that number events at once leave no gap and no repeat', async () => {
    const { database } = service.app;
    const readOn = await follower();
    const subjects = Array.from({ length: 60 }, (_, index) => String(index));
    const writeAndPlace = (subject) =>
      database.transaction((tx) => write(tx, subject)).then(() => placeEvents(database.sql));
    await Promise.all(subjects.map(writeAndPlace));
    expect((await readOn()).sort()).toEqual(subjects.sort());
  });
});
