import { eventually } from '../support/eventually.js';
import { useSaga } from './saga.js';

const { peer, service, draft, cancel, owed, work } = useSaga();

async function failingCall() {
  peer.next('create', { effect: false, status: 503 });
  await draft();
  await work();
  return (await owed('?failing=true'))[0];
}

const attempt = ({ id }) => service.expect(200, 'POST', `/v1/approval-calls/${id}/attempt`);

async function attemptAndWork(call) {
  const answer = attempt(call);
  await eventually(async () => expect((await owed())[0].nextAttemptAt).toBe(service.now.toISOString()));
  await work();
  return answer;
}

test('an attempt says that it failed again, then that it succeeded, and a repeat is no refusal', async () => {
  const call = await failingCall();
  peer.next('search', { status: 401 });
  expect(await attemptAndWork(call)).toMatchObject({
    result: 'failed',
    call: { attempts: 2, failure: { code: 'unexpected-status', purpose: 'search', status: 401 } },
  });
  expect(await attemptAndWork(call)).toEqual({ result: 'succeeded', call: null });
  expect(await attempt(call)).toEqual({ result: 'settled', call: null });
});

test('an attempt says that the draft was refused', async () => {
  const call = await failingCall();
  peer.next('create', { effect: false, status: 422 });
  expect(await attemptAndWork(call)).toEqual({ result: 'refused', call: null });
});

test('an attempt to create the document of a cancelled plan claims no success', async () => {
  const call = await failingCall();
  await cancel({ id: call.planId });
  expect(await attemptAndWork(call)).toEqual({ result: 'settled', call: null });
});
