import { packagePath } from '../../../../package-files.js';
import { sha256 } from '../../../../records/hash.js';
import { memoryBackend } from '../../../../store/memory.js';
import { Store } from '../../../../store/store.js';
import type { Browser } from '../../browser/browser.js';
import type { Limits } from '../../browser/limits.js';
import { testBrowser } from '../../browser/testing/pages.js';
import { bundlePhysicsCheck } from '../../physics/freeze.js';
import { type FrontierRequest, measureFrontier } from '../measure.js';

export interface PageParts {
  markup?: string;
  load?: string;
  reset?: string;
  step?: string;
  state?: string;
  draw?: string;
}

/** A page that guesses at random for a fixed time on its clock. `reset` is on line 4. */
export function rootPage({ markup = '', load = '', reset = '', step = '', state, draw = '' }: PageParts = {}): string {
  return `<!doctype html><canvas id="view"></canvas>${markup}<script>
let square = 2, root = 1, turns = 0, notes = []; ${load}
window.simulation = {
  reset(params) { square = params.square; root = 1; turns = 0; ${reset} },
  step(dt) {
    turns++; ${step}
    for (const end = performance.now() + 0.0002; performance.now() < end; ) {
      const guess = root * (1 + (Math.random() - 0.5) * Math.abs(root * root / square - 1) / 2);
      if (Math.abs(guess * guess - square) < Math.abs(root * root - square)) root = guess;
    }
  },
  state() { return ${state ?? '{ root, notes, turns }'}; },
  draw() { view.width = 300; view.getContext('2d').fillRect(turns * 5, 10, 20, 20); ${draw} },
};
requestAnimationFrame(function frame() { simulation.step(0.05); simulation.draw(); requestAnimationFrame(frame); });
</script>`;
}

export interface FrontierBench {
  browser: Browser;
  store: Store;
  /** The made-up check, with `change` run on its challenge, `it`, first. */
  altered(change: string): string;
  measure(page: string | null, changes?: Partial<FrontierRequest>): ReturnType<typeof measureFrontier>;
}

/** A real Chromium and a store, which last until the test file ends. */
export async function frontierInBrowser(limits: Partial<Limits> = {}): Promise<FrontierBench> {
  const browser = await testBrowser(limits);
  const store = new Store(memoryBackend());
  const check = await bundlePhysicsCheck(packagePath('rig/kinds/simulation/frontier/testing/root-finder.ts'));
  const scale = { unit: 'digits', plain: 2, best: 10, logarithmic: false };
  const request = { browser, store, check, seed: sha256('a draw'), budget: 0.01, scale, picture: false };
  return {
    browser,
    store,
    altered: (change) => `${check}; { const plain = physicsCheck.default;
      physicsCheck = { default(tools) { const it = plain(tools); ${change}; return it; } }; }`,
    measure: (page, changes) =>
      measureFrontier({ ...request, artifact: page === null ? null : Buffer.from(page), ...changes }),
  };
}
