import { after } from 'node:test';
import { noLinks } from '../../view/pins.js';
import { renderView, type View } from '../../view/view.js';
import { type Browser, openBrowser } from '../browser.js';
import { findChromium, NO_BROWSER } from '../find.js';
import type { Limits } from '../limits.js';

export async function chromiumPath(): Promise<string> {
  const executable = await findChromium();
  if (!executable) throw new Error(NO_BROWSER);
  return executable;
}

/** A browser that is closed when the test file ends. */
export async function testBrowser(limits: Partial<Limits> = {}): Promise<Browser> {
  const browser = openBrowser(await chromiumPath(), limits);
  after(() => browser.close());
  return browser;
}

export function viewOf(html: string): View {
  return { html: renderView(Buffer.from(html)), libraries: new Map(), links: noLinks() };
}

/** A page whose script, on line 3, has `ball(x)` to draw with and `loop(each)` to run something on every frame. */
export function canvasPage(script: string, markup = ''): string {
  return `<!doctype html>${markup}<canvas id="c" width="400" height="300"></canvas><script>
function ball(x) { const g = c.getContext('2d'); g.clearRect(0, 0, 400, 300); g.fillRect(x % 380, 140, 20, 20); } function loop(each, n = 0) { each(n); requestAnimationFrame(() => loop(each, n + 1)); }
${script}</script>`;
}
