import { placeEvents } from '../../src/messaging/feed.js';
import { writeEvents } from '../../src/messaging/outbox.js';
import { describeWith } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();

const eventsNamed = (...subjects: string[]) => subjects.map((subject) => ({ type: 'test', subject, data: {} }));
const write = (tx, ...subjects: string[]) => writeEvents(tx, eventsNamed(...subjects), new Date().toISOString());

/** Reads on from where it stopped. */
async function follower(limit = 1000) {
  let cursor = '';
  const readOn = async () => {
    const subjects = [];
    for (;;) {
      const { items, next } = await service.get(`/v1/events?limit=${limit}&cursor=${cursor}`);
      cursor = next;
      if (items.length === 0) return subjects;
      subjects.push(...items.map(({ subject }) => subject));
    }
  };
  await readOn();
  return readOn;
}

test('pages may begin and end anywhere within a large batch', async () => {
  const readOn = await follower(97);
  const subjects = Array.from({ length: 620 }, (_, index) => `line\n${index}`);
  for (const batch of [subjects.slice(0, 1), subjects.slice(1, 600), subjects.slice(600)])
    await service.app.database.transaction((tx) => write(tx, ...batch));
  expect(await readOn()).toEqual(subjects);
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
