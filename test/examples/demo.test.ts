import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describeWith, found } from '../support/machine.js';

async function expectStory(AMQP_URL: string) {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/demo/main.js'], {
    env: { ...process.env, AMQP_URL },
  });
  expect(stdout.match(/(?<=Balance: granted 15, ).*/g)).toEqual([
    'reserved 0, used 0, available 15',
    'reserved 3, used 0, available 12',
    ...Array(3).fill('reserved 0, used 3, available 12'),
  ]);
  expect(stdout).toContain('2 deliveries, applied once: the plan is Approved');
  expect(stdout).toMatch(/The message is parked\s+The submission answers Rejected/);
  expect(stdout).toContain('422 insufficient-balance: requested 22, available 12');
  expect(stdout.match(/(?<=leave-plan\.)\S+/g).sort()).toEqual([
    'approved',
    'drafting',
    'in-approval',
    'in-approval',
    'rejected',
  ]);
}

test('the demo plays over HTTP', () => expectStory(''));

describeWith(['rabbitmq'], 'with AMQP_URL', () => {
  test('the demo plays over RabbitMQ', () => expectStory(found.rabbitmq));
});
