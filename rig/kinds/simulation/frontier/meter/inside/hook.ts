import { isObject } from './natives.js';

export interface Hook {
  reset(params: unknown): void;
  step(dt: number): void;
  state(): unknown;
  draw?: unknown;
}

declare const simulation: unknown;

function isHook(candidate: unknown): candidate is Hook {
  if (!isObject(candidate)) return false;
  const { reset, step, state } = candidate as Partial<Hook>;
  return typeof reset === 'function' && typeof step === 'function' && typeof state === 'function';
}

/** It may run the page's getters, so an account has to be open. */
export function findHook(): Hook | null {
  try {
    const onWindow = (window as { simulation?: unknown }).simulation;
    if (isHook(onWindow)) return onWindow;
    // A top-level `const` is global without being a property of the window.
    return isHook(simulation) ? simulation : null;
  } catch {
    return null;
  }
}
