import { HOOK_SECRET } from '../connectors/support.js';
import { describeWith } from '../support/machine.js';
import { expectText, fill, flawsOf, PHONE, press, useConsole } from './browser.js';

describeWith(['chromium', 'postgres'], 'unreadable callbacks', () => {
  const rig = useConsole(() => ({ APPROVAL_HOOK_SECRET: HOOK_SECRET, HOOK_UNREADABLE_MB: '1' }));

  test('show their query, and a full room is raised until one is dismissed', async () => {
    const hook = (query: string, body: string) =>
      rig.service.call('POST', `/hooks/${HOOK_SECRET}?${query}`, body, { key: null }).expect(200);
    await hook('documentId=%B0%A1-7', '');
    await hook('junk', 'x'.repeat(2 ** 20));
    const page = await rig.open('#/attention', { key: await rig.service.key('hr'), viewport: PHONE });
    const warning = page.getByText('Unreadable callbacks have filled their room of 1 MiB');
    await warning.waitFor();
    const undecodable = page.locator('.work > li', { hasText: 'cannot be decoded as utf-8' });
    await undecodable.locator('summary').click();
    await expectText(undecodable, '?documentId=%B0%A1-7');
    expect(await flawsOf(page)).toEqual([]);

    await press(page.locator('.work > li', { hasText: 'not JSON' }), 'Dismiss');
    await fill(page.getByRole('dialog'), { Reason: 'Junk' });
    await press(page.getByRole('dialog'), 'Dismiss');
    await warning.waitFor({ state: 'detached' });
  });
});
