import { after } from 'node:test';
import { sha256 } from '../../../../records/hash.js';
import { memoryBackend } from '../../../../store/memory.js';
import { Store } from '../../../../store/store.js';
import { type Browser, openBrowser } from '../../browser/browser.js';
import { findChromium, NO_BROWSER } from '../../browser/find.js';
import type { Limits } from '../../browser/limits.js';
import { loadView } from '../../view/view.js';
import { measurePhysics, type PhysicsRequest } from '../measure.js';

export interface PhysicsBench {
  browser: Browser;
  store: Store;
  measure(page: string | null, check: string, changes?: Partial<PhysicsRequest>): ReturnType<typeof measurePhysics>;
}

/** A real Chromium and a store, which last until the test file ends. */
export async function physicsInBrowser(limits: Partial<Limits> = {}): Promise<PhysicsBench> {
  const executable = await findChromium();
  if (!executable) throw new Error(NO_BROWSER);
  const browser = openBrowser(executable, limits);
  after(() => browser.close());
  const store = new Store(memoryBackend());
  return {
    browser,
    store,
    async measure(page, check, changes) {
      const view = page === null ? null : await loadView(store, Buffer.from(page));
      return measurePhysics({ browser, store, view, check, seed: sha256('a draw'), hookAsked: true, ...changes });
    },
  };
}
