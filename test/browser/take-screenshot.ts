// Remakes docs/console.png from the built service: CHROMIUM_PATH=… npx tsx test/browser/take-screenshot.ts
import { ConsoleRig } from './browser.js';
import { addSampleCompany } from './sample-company.js';

const rig = new ConsoleRig();
try {
  await rig.start({}, process.env.CHROMIUM_PATH);
  await addSampleCompany(rig.service);
  const visit = { viewport: { width: 1200, height: 780 }, deviceScaleFactor: 1.5 };
  const page = await rig.open('#/employee?id=E1001&on=2027-05-17', visit);
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: 'docs/console.png' });
} finally {
  await rig.stop();
}
