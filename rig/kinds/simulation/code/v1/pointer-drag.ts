import type { Term } from '../../rubric.js';
import { lastName, referenceOf, spelledName, valueGivenTo, wholeReference } from './names.js';
import { childOf, is, isFunction, type Site } from './tree.js';
import { wordsOf } from './vocabulary.js';

// In real files, 4 in 10 of those that assign to a "drag" mean only the mouse. No suite should have to list these.
const POINTER_WORDS = new Set(
  `is on can was did do handle handler start begin end stop finish release cancel move drop over enter leave mouse
   pointer touch cursor offset off target state mode active enabled enable init setup anchor origin last prev previous
   index idx id item node pos position point threshold controls plane pivot distance constraint joint listener event`.split(
    /\s+/,
  ),
);
const EVENT_FIELD = /^((client|page|screen|movement)[XY]|touches|changedTouches|pointerId)$/;
const POINTER_VALUE = /^(p?mouse|pointer|touch|cursor)(?![a-z])/;
const POINTER_EVENT = /^(on)?(mouse|pointer|touch|drag)[a-z]*$/i;

function readsEvent(site: Site): boolean {
  if (!is(site, 'MemberExpression')) return false;
  const field = lastName(site) ?? '';
  const onEvent = /^(e|ev|evt|event)$/.test(spelledName(childOf(site, 'object')) ?? '');
  return EVENT_FIELD.test(field) || (onEvent && /^(offset[XY]|buttons?)$/.test(field));
}

/** The callback of `addEventListener('mousemove', ...)` or of `onmousemove = ...`, if this is one of those. */
function pointerListenerAt(site: Site): Site | undefined {
  if (is(site, 'AssignmentExpression')) {
    return /^on(mouse|pointer|touch|drag)/.test(lastName(site.children[0]) ?? '') ? site.children[1] : undefined;
  }
  const [, event, callback] = site.type === 'CallExpression' ? site.children : [];
  return event?.node.type === 'Literal' && POINTER_EVENT.test(String(event.node.value)) ? callback : undefined;
}

/** The expressions that depend on the pointer, the functions that handle it, and the names of those. */
function findPointerCode(sites: Site[]): { code: Set<Site>; listeners: Set<string | null> } {
  const code = new Set<Site>();
  const listeners = new Set<string | null>();
  for (const site of sites.toReversed()) {
    const listener = pointerListenerAt(site);
    if (listener) code.add(listener);
    if (listener) listeners.add(referenceOf(listener));
    const isEventField = readsEvent(site);
    if (isEventField && site.owner) code.add(site.owner);
    const isPointerValue = isEventField || POINTER_VALUE.test(spelledName(site) ?? '');
    if (isPointerValue || (!isFunction(site) && site.children.some((child) => code.has(child)))) code.add(site);
  }
  return { code, listeners };
}

/** A starting value that tells nothing: `0`, `null`, `-1` or an object to be filled. */
function isPlaceholder({ node }: Site): boolean {
  return node.type === 'Literal' ? !node.value : node.type === 'ObjectExpression' || node.type === 'UnaryExpression';
}

/** Drops the names in which "drag" is what a mouse does, going by their other words and by the values they get. */
export function withoutPointerDrags(names: Site[], term: Term, sites: Site[]): Site[] {
  const wordsAt = (name: Site): string[] => wordsOf(spelledName(name) ?? '');
  const isAboutPointer = wordsOf(term.name).some((word) => POINTER_WORDS.has(word));
  const drags = isAboutPointer ? [] : names.filter((name) => wordsAt(name).includes('drag'));
  if (drags.length === 0) return names;

  const { code, listeners } = findPointerCode(sites);
  const pointer = new Set<string | null>();
  const physical = new Set<string | null>();
  for (const name of drags) {
    const spelling = spelledName(name);
    const words = wordsAt(name);
    const value = valueGivenTo(wholeReference(name));
    if (words.some((word) => /^(force|coeff?|coefficient|air|water|fluid)$/.test(word))) physical.add(spelling);
    else if (words.some((word) => POINTER_WORDS.has(word)) || listeners.has(spelling)) pointer.add(spelling);
    else if (!value) continue;
    else if (code.has(value) || (name.owner && code.has(name.owner))) pointer.add(spelling);
    else if (value.node.type === 'Literal' && typeof value.node.value === 'boolean') pointer.add(spelling);
    else if (!isPlaceholder(value)) physical.add(spelling);
  }
  return names.filter((name) => physical.has(spelledName(name)) || !pointer.has(spelledName(name)));
}
