import fs from 'node:fs';
import path from 'node:path';
import type { AxeResults } from 'axe-core';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { onStop, tempFolder } from './lifetime';
import type { Portal } from './portal';
import { exec } from './processes';
import { eventually } from './waiting';

const ROOT = path.resolve(__dirname, '../..');
const TIMEOUT_MS = 60_000;
const MOST_TAB_PRESSES = 80;
const OURS = '[data-testid=gitops]';
/** Of a row of tabs, only the active one is a tab stop. The arrow keys reach the others. */
const CONTROLS =
  ':is(a, button, input, select, summary, [role=button], [tabindex="0"]):not(:disabled, [role=tab][tabindex="-1"]):visible';

/** Building the frontend takes seconds on an idle machine, and minutes on a busy one. */
export const SET_UP_TIMEOUT_MS = 10 * 60_000;
export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

/** Builds packages/app for the portal's `app` plugin, once in a run of the tests. */
export async function buildFrontend(): Promise<void> {
  const folder = process.env.E2E_FOLDER ?? tempFolder('frontend');
  const [claim, built] = ['building', 'built'].map(state => path.join(folder, `frontend-${state}`));
  // Two files run at a time. mkdir gives a path only to the one that made the folder.
  if (!fs.mkdirSync(claim, { recursive: true })) {
    await eventually(() => fs.accessSync(built), { timeoutMs: SET_UP_TIMEOUT_MS });
    return;
  }
  const cli = path.join(ROOT, 'node_modules/.bin/backstage-cli');
  await exec(process.execPath, [cli, 'package', 'build'], {
    cwd: path.join(ROOT, 'packages/app'),
    env: { NODE_ENV: 'production', NODE_OPTIONS: '' },
  });
  fs.writeFileSync(built, '');
}

export async function startBrowser(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error('CHROMIUM is not set. Run this with `npm run test:e2e`.');
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
  onStop(() => browser.close());
  return browser;
}

export function statusBecomes(portal: Portal, component: string, wanted: string): Promise<void> {
  return eventually(async () => {
    const { status } = await portal.entity(component);
    if (status !== wanted) throw new Error(`${component} is ${status}, not ${wanted}.`);
  });
}

/** A guest's visit to the portal. */
export class Visit {
  /** Uncaught errors, errors on the console, and dialogs that a script opened. */
  private readonly errors: string[] = [];
  /** What has come through Backstage's signals. */
  readonly signals: string[] = [];
  /** How many times a document was loaded. */
  loads = 0;

  private constructor(readonly page: Page) {
    page.on('load', () => this.loads++);
    page.on('websocket', socket =>
      socket.on('framereceived', ({ payload }) => this.signals.push(String(payload))),
    );
    page.on('pageerror', error => this.errors.push(error.stack ?? error.message));
    page.on('console', message => {
      if (message.type() !== 'error') return;
      this.errors.push(`${message.text()} (${message.location().url})`);
    });
    page.on('dialog', dialog => {
      this.errors.push(`A script opened a dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
  }

  static async begin(browser: Browser, portalUrl: string): Promise<Visit> {
    const context = await browser.newContext({
      baseURL: portalUrl,
      viewport: DESKTOP,
      locale: 'en-GB',
      timezoneId: 'UTC',
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    context.setDefaultTimeout(TIMEOUT_MS);
    const visit = new Visit(await context.newPage());
    await visit.page.goto('/');
    await visit.page.getByRole('button', { name: 'Enter' }).click();
    await visit.page.getByRole('searchbox').waitFor();
    return visit;
  }

  failOnErrors(): void {
    const errors = this.errors.splice(0);
    if (errors.length > 0) throw new Error(`The console has errors:\n${errors.join('\n')}`);
  }

  /** The part of the page that the plugin draws. */
  get content(): Locator {
    return this.page.locator(OURS);
  }

  /** Goes to an address as a link in the portal would, and waits until its answers have come. */
  async open(address: string): Promise<void> {
    await this.leave();
    await this.navigate(address);
    await this.settle();
  }

  /** The milliseconds, by the page's own clock, until an address shows a text and loads nothing more. */
  async timeToShow(address: string, text: string): Promise<number> {
    await this.leave();
    const startedAt = await this.navigate(address);
    const shownAt = await this.page.waitForFunction(
      ([ours, wanted]) => {
        const shown = document.querySelector(ours)?.textContent ?? '';
        return shown.includes(wanted) && !/Loading [^…]*…/.test(shown) && performance.now();
      },
      [OURS, text],
    );
    return Number(await shownAt.jsonValue()) - startedAt;
  }

  async settle(): Promise<void> {
    await this.content.waitFor();
    await this.page.waitForFunction(
      `!document.querySelector('${OURS} [aria-busy=true], [role=progressbar]') &&
       !/Loading .*…/.test(document.body.innerText)`,
    );
  }

  /** Presses Tab until the element has the focus. */
  async tabTo(target: Locator): Promise<void> {
    await target.and(this.page.locator(':not(:disabled)')).waitFor();
    for (let presses = 0; presses < MOST_TAB_PRESSES; presses++) {
      if (await target.evaluate(element => element === document.activeElement)) return;
      await this.page.keyboard.press('Tab');
    }
    throw new Error(`The keyboard does not reach ${target}.`);
  }

  /** Tabs through our content, and gives the controls that are skipped or do not show their focus. */
  async keyboardFaults(): Promise<string[]> {
    const controls = await this.content.locator(CONTROLS).elementHandles();
    await controls[0].focus();
    await this.page.keyboard.press('Shift+Tab');
    const faults: string[] = [];
    for (const control of controls) {
      await this.page.keyboard.press('Tab');
      const fault = await control.evaluate((element: HTMLElement) => {
        if (element !== document.activeElement) return `Skipped: ${element.outerHTML}`;
        // A field shows its focus on its frame.
        const isShown =
          getComputedStyle(element).outlineStyle !== 'none' ||
          element.closest('.Mui-focused, .Mui-focusVisible');
        return isShown ? [] : `No focus ring: ${element.outerHTML}`;
      });
      faults.push(...[fault].flat());
    }
    return faults;
  }

  /** The portal follows the system's theme until the user chooses one. */
  async look(theme: 'light' | 'dark', viewport = DESKTOP): Promise<void> {
    await this.page.emulateMedia({ colorScheme: theme });
    await this.page.setViewportSize(viewport);
    await this.page.locator(`body[data-theme-mode=${theme}]`).waitFor();
  }

  /** Colours pass through others while a theme or a dialog fades in, so only faults that last count. */
  async accessibilityFaults(): Promise<string[]> {
    const deadline = Date.now() + TIMEOUT_MS;
    for (;;) {
      const faults = await this.runAxe();
      if (faults.length === 0 || Date.now() >= deadline) return faults;
    }
  }

  /** What axe finds serious or critical in our components, or in an open dialog. */
  private async runAxe(): Promise<string[]> {
    if (!(await this.page.evaluate('Boolean(window.axe)'))) {
      await this.page.evaluate(fs.readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
    }
    const inDialog = (await this.page.getByRole('dialog').count()) > 0;
    const scope = inDialog ? '[role=dialog]' : OURS;
    const { violations } = await this.page.evaluate<AxeResults>(
      `axe.run(${JSON.stringify(scope)}, { resultTypes: ['violations'] })`,
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
  }

  /** By how many pixels our content is wider than its place, or than the window. */
  overflow(): Promise<number> {
    return this.content.evaluate(element =>
      Math.max(
        0,
        element.scrollWidth - element.clientWidth,
        Math.floor(element.getBoundingClientRect().right - window.innerWidth),
      ),
    );
  }

  /**
   * Saves the whole page in both themes and at both widths, if SCREENSHOTS names a folder.
   * A change of width closes a dialog, so `prepare` runs before each picture.
   */
  async screenshot(name: string, prepare?: () => Promise<void>): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    for (const theme of ['dark', 'light'] as const) {
      for (const viewport of [PHONE, DESKTOP]) {
        await this.look(theme, viewport);
        await prepare?.();
        await this.settle();
        const file = path.join(folder, `${name}-${theme}-${viewport.width}.png`);
        await this.page.screenshot({ path: file, fullPage: true, animations: 'disabled' });
      }
    }
  }

  /** Goes to a page that is not ours, so that nothing of one view is mistaken for the next. */
  private async leave(): Promise<void> {
    await this.navigate('/nowhere');
    await this.content.waitFor({ state: 'detached' });
  }

  /** Gives the time at which it began, by the page's clock. */
  private navigate(address: string): Promise<number> {
    return this.page.evaluate(to => {
      const startedAt = performance.now();
      window.history.pushState(null, '', to);
      window.dispatchEvent(new PopStateEvent('popstate'));
      return startedAt;
    }, address);
  }
}
