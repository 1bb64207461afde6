// Looks at the installed plugin in Chromium.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { CRASH_LOG_LINE, eventually } from './harness.mjs';

// The first request waits for the development server to compile the app.
const FIRST_LOAD_MS = 300_000;
const TIMEOUT_MS = 90_000;
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking'];

/** Each tab of the entity, and text that it shows and the page before it does not. */
const TABS = {
  Releases: /^web:2-crash$/,
  Order: /stage 1/i,
  Diagnostics: CRASH_LOG_LINE,
  History: 'Timeline',
};

/** Leaves a screenshot of each page at `${prefix}-<page>.png`. */
export async function checkPages(url, prefix) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    route => route.abort(),
  );
  const errors = [];
  page.on('pageerror', error => errors.push(error.message));

  const see = async (name, text) => {
    for (const wanted of [text, /failing/i]) {
      await page.getByText(wanted).filter({ visible: true }).first().waitFor();
    }
    await page.screenshot({ path: `${prefix}-${name.toLowerCase()}.png` });
  };
  const open = name =>
    page
      .getByRole('link', { name, exact: true })
      .or(page.getByRole('tab', { name, exact: true }))
      .first()
      .click();

  try {
    const entity = `${url}/catalog/default/component/storefront`;
    await eventually(() => page.goto(entity, { timeout: FIRST_LOAD_MS }));
    await page.getByRole('button', { name: 'Enter' }).click();
    await see('Overview', /CrashLoopBackOff/);
    for (const [tab, text] of Object.entries(TABS)) {
      await open(tab);
      await page.waitForURL(`**/${tab.toLowerCase()}`);
      await see(tab, text);
    }
    await open(/^GitOps/);
    await page.waitForURL('**/gitops');
    await see('GitOps', CRASH_LOG_LINE);
    assert.deepEqual(errors, [], 'The pages threw errors.');
  } catch (error) {
    await page.screenshot({ path: `${prefix}-failure.png` });
    throw new Error([error.message, ...errors].join('\n'));
  } finally {
    await browser.close();
  }
}
