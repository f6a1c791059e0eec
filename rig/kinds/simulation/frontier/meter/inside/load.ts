// The page's scripts, its load events and the trial all run in one task of the browser. So no event, observer or
// frame can come between them at a moment that depends on the machine.
import { type Account, spentBy } from './counter.js';
import { findHook } from './hook.js';
import { defineProperty, getterOf, replace, setProperty, uncurried } from './natives.js';
import { notifyObservers } from './observers.js';
import { handlers } from './operations.js';
import { report } from './page-errors.js';
import { runFrameCallbacks, runTimers } from './timers.js';

export const FRAME_MS = 1000 / 60;
/** Promises have settled once this many turns of their queue pass without any work. */
const QUIET_TURNS = 12;
/** For a page that defines its hook a moment late. */
const GRACE_FRAMES = 2;

const dispatch = uncurried(EventTarget.prototype.dispatchEvent);
const listen = uncurried(EventTarget.prototype.addEventListener);
const append = uncurried(Node.prototype.appendChild);
const remove = uncurried(Element.prototype.remove);
const errorOf = getterOf<unknown>(ErrorEvent.prototype, 'error');

let readyState = 'loading';

/** The policy has kept the attributes' own text from running. Called before the page has been able to do anything. */
function findHandlerAttributes(): () => void {
  const found = [...document.querySelectorAll('*')].flatMap((element) =>
    [...element.attributes]
      .filter(({ name }) => name.startsWith('on'))
      .map(({ name, value }) => ({ element, name, value })),
  );
  return () => {
    for (let index = 0; index < found.length; index++) {
      const { element, name, value } = found[index] as (typeof found)[number];
      const handler = handlers[value];
      if (handler) setProperty(element, name, handler);
      if (handler) found[index] = { element, name, value: '' };
    }
  };
}

/** What loading consists of, prepared while the built-ins are still the browser's own. */
export function loadingSteps(scripts: string[], vouch: (script: string) => string): (() => void)[] {
  const parent = document.body ?? document.documentElement;
  const attachHandlers = findHandlerAttributes();
  const running = scripts.map((script) => {
    const element = document.createElement('script');
    element.text = vouch(script);
    return () => {
      append(parent, element);
      remove(element);
      attachHandlers();
    };
  });
  const announcing = (state: string, target: EventTarget, type: string): (() => void) => {
    const event = new Event(type, { bubbles: type === 'DOMContentLoaded' });
    return () => {
      readyState = state;
      dispatch(target, event);
    };
  };
  const graceFrames = Array.from({ length: GRACE_FRAMES }, (_, frame) => () => {
    if (findHook()) return;
    runTimers((frame + 1) * FRAME_MS);
    runFrameCallbacks((frame + 1) * FRAME_MS);
  });

  defineProperty(document, 'readyState', { get: () => readyState });
  // The parser has finished, so the native function would wipe the page.
  const write = (...parts: string[]): void => parent.insertAdjacentHTML('beforeend', parts.join(''));
  for (const name of ['write', 'writeln']) replace(Document.prototype, name, write);
  listen(window, 'error', (event: Event) => event.isTrusted && report(errorOf(event)));

  return [
    ...running,
    announcing('interactive', document, 'readystatechange'),
    announcing('interactive', document, 'DOMContentLoaded'),
    announcing('complete', document, 'readystatechange'),
    announcing('complete', window, 'load'),
    announcing('complete', window, 'pageshow'),
    notifyObservers,
    ...graceFrames,
  ];
}

/** Takes each step and lets the page's promises settle after it. It awaits no promise, as the page can patch those. */
export async function takeSteps(steps: (() => void)[], account: Account, then: () => void): Promise<void> {
  for (let index = 0; index < steps.length && account.broke === null; index++) {
    try {
      steps[index]?.();
    } catch (error) {
      report(error);
    }
    for (let quiet = 0, spent = -1; quiet < QUIET_TURNS && account.broke === null; quiet++) {
      if (spentBy(account) !== spent) quiet = 0;
      spent = spentBy(account);
      await undefined;
    }
  }
  then();
}
