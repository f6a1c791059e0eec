import { RULES } from '../rules.js';
import { vouchFor } from './bans.js';
import { noteBroken } from './counter.js';
import { findHook } from './hook.js';
import { defineProperty, getterOf, replace, setProperty, uncurried } from './natives.js';
import { notifyObservers } from './observers.js';
import { handlers } from './operations.js';
import { report } from './page-errors.js';
import { FRAME_MS, runFrameCallbacks, runTimers } from './timers.js';

/** For a page that defines its hook a moment late. */
const GRACE_FRAMES = 2;

// Taken from the prototypes, as an element with a name can hide a member of its document or its form.
const dispatch = uncurried(EventTarget.prototype.dispatchEvent);
const listen = uncurried(EventTarget.prototype.addEventListener);
const append = uncurried(Node.prototype.appendChild);
const remove = uncurried(Element.prototype.remove);
const createElement = uncurried<[string], Element>(Document.prototype.createElement);
const selectAll = uncurried<[string], NodeListOf<Element>>(Document.prototype.querySelectorAll);
const attributesOf = getterOf<NamedNodeMap>(Element.prototype, 'attributes');
const bodyOf = getterOf<Element | null>(Document.prototype, 'body');
const rootOf = getterOf<Element>(Document.prototype, 'documentElement');
const errorOf = getterOf<unknown>(ErrorEvent.prototype, 'error');

/** The policy has kept the attributes' own text from running. Gives a function that attaches the copies made so far. */
function findHandlerAttributes(): () => void {
  const found = [...selectAll(document, '*')].flatMap((element) =>
    [...attributesOf(element)]
      .filter(({ name }) => name.startsWith('on'))
      .map(({ name, value }) => ({ element, name, value, attached: false })),
  );
  return () => {
    for (let index = 0; index < found.length; index++) {
      const attribute = found[index];
      if (!attribute || attribute.attached || !handlers[attribute.value]) continue;
      attribute.attached = true;
      setProperty(attribute.element, attribute.name, handlers[attribute.value]);
    }
  };
}

function scriptSteps(scripts: string[], parent: Element): (() => void)[] {
  const attachHandlers = findHandlerAttributes();
  return scripts.map((script) => {
    const element = createElement(document, 'script') as HTMLScriptElement;
    element.text = vouchFor(script);
    return () => {
      append(parent, element);
      remove(element);
      attachHandlers();
    };
  });
}

function eventSteps(): (() => void)[] {
  let readyState = 'loading';
  defineProperty(document, 'readyState', { get: () => readyState });
  const events: [state: string, target: EventTarget, type: string][] = [
    ['interactive', document, 'readystatechange'],
    ['interactive', document, 'DOMContentLoaded'],
    ['complete', document, 'readystatechange'],
    ['complete', window, 'load'],
    ['complete', window, 'pageshow'],
  ];
  return events.map(([state, target, type]) => {
    const event = new Event(type, { bubbles: type === 'DOMContentLoaded' });
    return () => {
      readyState = state;
      dispatch(target, event);
    };
  });
}

function graceFrame(time: number): void {
  if (findHook()) return;
  runTimers(time);
  runFrameCallbacks(time);
}

/** What loading consists of, prepared before the page has been able to do anything. */
export function loadingSteps(scripts: string[]): (() => void)[] {
  const parent = bodyOf(document) ?? rootOf(document);
  // The parser has finished, so the native function would wipe the page.
  const write = (...parts: string[]): void => parent.insertAdjacentHTML('beforeend', parts.join(''));
  for (const name of ['write', 'writeln']) replace(Document.prototype, name, write);
  listen(window, 'error', (event: Event) => event.isTrusted && report(errorOf(event)));
  // Otherwise the rig would race the new page for the trial's result.
  listen(window, 'beforeunload', (event: Event) => event.isTrusted && noteBroken(RULES.navigation));

  // SVG's own animations have been running on the real clock since they were parsed.
  for (const drawing of selectAll(document, 'svg') as NodeListOf<SVGSVGElement>) {
    drawing.pauseAnimations?.();
    drawing.setCurrentTime?.(0);
  }

  const graceFrames = Array.from({ length: GRACE_FRAMES }, (_, frame) => () => graceFrame((frame + 1) * FRAME_MS));
  return [...scriptSteps(scripts, parent), ...eventSteps(), notifyObservers, ...graceFrames];
}
