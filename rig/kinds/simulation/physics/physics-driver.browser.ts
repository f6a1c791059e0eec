import { hideReadouts, scrollToStage } from './framing.js';
import { type Hook, type Instructions, isHook, record } from './hook.js';
import type { Recording } from './plan.js';

declare const simulation: unknown;

function findHook(): Hook | undefined {
  const onWindow: unknown = Reflect.get(window, 'simulation');
  if (isHook(onWindow)) return onWindow;
  try {
    // A top-level `const` is global without being a property of the window.
    return isHook(simulation) ? simulation : undefined;
  } catch {
    return undefined;
  }
}

const driver = {
  hideReadouts,
  scrollToStage,
  hasHook: (): boolean => findHook() !== undefined,

  record(instructions: Instructions): Recording {
    const hook = findHook();
    return hook ? record(hook, instructions) : { rows: [], fault: 'The hook has gone from the window.' };
  },

  /** The state as text, to tell whether it has changed; null if it cannot be read. */
  stateText(): string | null {
    try {
      return JSON.stringify(findHook()?.state()) ?? null;
    } catch {
      return null;
    }
  },
};
export type Driver = typeof driver;

// Provided by the expression that wraps this bundle; see remote.ts.
declare function expose(functions: Driver): void;
expose(driver);
