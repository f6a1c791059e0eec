import type { Term } from '../../rubric.js';
import { lastName, namesOf, referenceOf, spelledName, valueGivenTo, wholeReference } from './names.js';
import { SiteSet } from './site-set.js';
import { childOf, is, isFunction, type Site } from './tree.js';
import { wordsOf } from './vocabulary.js';

// In real files, 4 in 10 of those that assign to a "drag" mean only the mouse. No suite should have to list these.
const POINTER_WORDS = new Set(
  `is can was did do handle handler start begin end stop finish release cancel move drop over enter leave mouse
   pointer touch cursor offset off target state mode active enabled enable init setup anchor origin last prev previous
   index idx id item node pos position point threshold controls plane pivot distance constraint joint listener event grab
   select selection hint`.split(/\s+/),
);
const EVENT_FIELD = /^((client|page|screen|movement)[XY]|touches|changedTouches|pointerId)$/;
const POINTER_VALUE = /^(p?mouse|pointer|touch|cursor)(?![a-z])/;
const VELOCITY = /^(v[xyz]?|vel|velocity|speed)$/;
/** How much of an expression is searched for a velocity. */
const MOST_NODES = 40;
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
  if (site.type !== 'CallExpression') return undefined;
  const [, event, callback] = site.children;
  return event?.node.type === 'Literal' && POINTER_EVENT.test(String(event.node.value)) ? callback : undefined;
}

/** The expressions that depend on the pointer, the functions that handle it, and the names of those. */
function findPointerCode(sites: Site[]): { code: SiteSet; listeners: Set<string | null> } {
  const code = new SiteSet();
  const listeners = new Set<string | null>();
  for (const site of sites.toReversed()) {
    const listener = pointerListenerAt(site);
    if (listener) code.add(listener);
    if (listener) listeners.add(referenceOf(listener));
    const isEventField = readsEvent(site);
    if (isEventField && site.owner) code.add(site.owner);
    const isPointerValue = isEventField || (site.name !== null && POINTER_VALUE.test(site.name));
    const mayInherit = code.sites.length > 0 && !isFunction(site);
    if (isPointerValue || (mayInherit && site.children.some((child) => code.has(child)))) code.add(site);
  }
  // A listener often only hands the position on: `(event) => press(toWorld(event))`.
  for (const { type, owner, children } of sites) {
    const handsOn = type === 'CallExpression' && children.length > 1 && owner && code.has(owner);
    if (handsOn) listeners.add(referenceOf(children[0]));
  }
  return { code, listeners };
}

/** A product with a velocity in it, such as `-k * v` or `vx *= drag`: what a fluid does, and a mouse does not. */
function scalesVelocity(expression: Site | null | undefined): boolean {
  const nodes = expression ? [expression] : [];
  for (let index = 0; index < MOST_NODES && nodes[index]; index++) {
    if (!isFunction(nodes[index])) nodes.push(...(nodes[index]?.children.slice(0, 4) ?? []));
  }
  return nodes.some(({ node, children }) => {
    const isProduct = 'operator' in node && (node.operator === '*' || node.operator === '*=');
    return isProduct && children.some((factor) => VELOCITY.test(lastName(factor) ?? ''));
  });
}

/** A starting value that tells nothing: `0`, `null`, `-1` or an object to be filled. */
function isPlaceholder({ node }: Site): boolean {
  return node.type === 'Literal' ? !node.value : node.type === 'ObjectExpression' || node.type === 'UnaryExpression';
}

/** Drops the names in which "drag" is what a mouse does, going by their other words and by the values they get. */
export function withoutPointerDrags(names: Site[], term: Term, sites: Site[]): Site[] {
  const wordsAt = (name: Site): readonly string[] => wordsOf(spelledName(name) ?? '');
  const isAboutPointer = wordsOf(term.name).some((word) => POINTER_WORDS.has(word));
  const drags = isAboutPointer ? [] : names.filter((name) => wordsAt(name).includes('drag'));
  if (drags.length === 0) return names;

  // Most files settle every name by its words, and never need this pass over the whole tree.
  let found: ReturnType<typeof findPointerCode> | undefined;
  const pointerCode = (): ReturnType<typeof findPointerCode> => (found ??= findPointerCode(sites));
  const isListener = (name: string | null): boolean => pointerCode().listeners.has(name);
  const handlesPointer = (owner: Site | null): boolean =>
    owner !== null && (pointerCode().code.has(owner) || namesOf(owner).some(isListener));
  const pointer = new Set<string | null>();
  const physical = new Set<string | null>();
  for (const name of drags) {
    const spelling = spelledName(name);
    const words = wordsAt(name);
    const value = valueGivenTo(wholeReference(name));
    if (words.some((word) => /^(force|coeff?|coefficient|air|water|fluid)$/.test(word))) physical.add(spelling);
    else if (words[0] === 'on' || words.some((word) => POINTER_WORDS.has(word))) pointer.add(spelling);
    else if (scalesVelocity(value ?? wholeReference(name)?.parent)) physical.add(spelling);
    else if (isListener(spelling)) pointer.add(spelling);
    else if (!value) continue;
    else if (pointerCode().code.has(value) || handlesPointer(name.owner)) pointer.add(spelling);
    else if (value.node.type === 'Literal' && typeof value.node.value === 'boolean') pointer.add(spelling);
    else if (!isPlaceholder(value)) physical.add(spelling);
  }
  return names.filter((name) => physical.has(spelledName(name)) || !pointer.has(spelledName(name)));
}
