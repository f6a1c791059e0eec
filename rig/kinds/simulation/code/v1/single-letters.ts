import { lastName, referenceAround, referenceOf, spelledName, valueGivenTo } from './names.js';
import { childOf, type Site } from './tree.js';

const COMPONENT = /^[xyz]$/;
const COLOUR = /colou?r|rgb/i;
/** How far above a name its list may be: `Math.floor(color.g * 255)` is four steps from `g`. */
const REACH = 4;
const SMALL = 12;

export function isSingleLetter(name: Site): boolean {
  return /^_*\p{L}_*$/u.test(spelledName(name) ?? '');
}

/** `e.clientX` and `g.add(mesh)` show an object, where `v.x` may be a vector. */
function isObject(name: Site): boolean {
  const reference = referenceAround(name);
  return reference.role === 'object' && !COMPONENT.test(lastName(reference.parent ?? undefined) ?? '');
}

/** Whether the first few nodes of a subtree have this name. */
function startsWithName(site: Site | undefined, letter: string): boolean {
  const nodes = site ? [site] : [];
  for (let index = 0; index < SMALL && nodes[index]; index++) nodes.push(...(nodes[index]?.children.slice(0, 4) ?? []));
  return nodes.some((node) => spelledName(node) === letter);
}

function isGreenChannel(name: Site): boolean {
  if (spelledName(name) !== 'g') return false;
  if (COLOUR.test(lastName(childOf(referenceAround(name), 'object')) ?? '')) return true;
  let site = name;
  for (let step = 0; step <= REACH && site.parent; step++, site = site.parent) {
    const siblings = site.parent.children;
    if (startsWithName(siblings[site.index - 1], 'r') && startsWithName(siblings[site.index + 1], 'b')) return true;
  }
  return false;
}

/** Drops the letters that are plainly not quantities: in a function where one is an object or a colour, all of it. */
export function withoutStrayLetters(names: Site[]): Site[] {
  const stray = new Map<Site | null, Set<string | null>>();
  for (const name of names.filter((site) => isSingleLetter(site) && (isObject(site) || isGreenChannel(site)))) {
    stray.set(name.owner, (stray.get(name.owner) ?? new Set()).add(referenceOf(referenceAround(name))));
  }
  return names.filter((name) => !stray.get(name.owner)?.has(referenceOf(referenceAround(name))));
}

/** `const g = 9.81` names gravity, and `function (g)` names nothing. */
export function isGivenNumber(name: Site): boolean {
  const value = valueGivenTo(referenceAround(name));
  const number = value?.node.type === 'UnaryExpression' ? value.children[0] : value;
  return number?.node.type === 'Literal' && typeof number.node.value === 'number';
}
