import { childOf, is, isFunction, type Site } from './tree.js';

const GLOBAL_OBJECTS = ['window', 'globalThis', 'self'];
const DISPLAY_PROPERTY = /^(textContent|innerText|innerHTML|style|classList|dataset)$/;
// These two bound the work that one name can cause.
const MOST_NAMESAKES = 16;
export const LONGEST_CHAIN = 16;

export function spelledName(site: Site | undefined): string | null {
  return site ? site.name : null;
}

/** The last name of `a`, `a.b.c` or `a?.b`. */
export function lastName(site: Site | undefined): string | null {
  if (is(site, 'ChainExpression')) return lastName(site.children[0]);
  if (!is(site, 'MemberExpression')) return spelledName(site);
  const property = childOf(site, 'property');
  return property?.isProperty ? property.name : null;
}

/** `ball.mass` for the `mass` in it; any other name is its own reference. */
export function referenceAround(name: Site): Site {
  return name.role === 'property' && name.parent && name.isProperty ? name.parent : name;
}

/** From a name to the whole reference that holds it: `gravity` to `this.gravity.y`. Null if it leads into the page. */
export function wholeReference(name: Site): Site | null {
  let site = referenceAround(name);
  while (site.role === 'object' && site.parent && name.depth - site.depth < LONGEST_CHAIN) {
    site = site.parent;
    if (DISPLAY_PROPERTY.test(lastName(site) ?? '')) return null;
  }
  return site;
}

/** The value that a declaration or an assignment gives to this reference; for a function's name, the function. */
export function valueGivenTo(reference: Site | null): Site | undefined {
  if (!reference?.parent) return undefined;
  if (reference.role === 'id' && isFunction(reference.parent)) return reference.parent;
  if (is(reference.parent, 'ArrayPattern')) {
    const list = valueGivenTo(reference.parent);
    return is(list, 'ArrayExpression') ? list.children[reference.index] : list;
  }
  const binding = bindingOf(reference.parent);
  return binding?.target === reference ? binding.value : undefined;
}

/**
 * What a name or a member expression refers to, as far as names can tell: `loop` for a variable and `.loop` for
 * a property of any object. So `ball.update()` is never taken for a call of a function `update`.
 */
export function referenceOf(site: Site | undefined): string | null {
  if (!site) return null;
  if (site.reference === undefined) site.reference = findReference(site);
  return site.reference;
}

function findReference(site: Site): string | null {
  if (is(site, 'ChainExpression')) return referenceOf(site.children[0]);
  const name = lastName(site);
  if (name === null) return null;
  if (site.type !== 'MemberExpression') return site.isProperty ? `.${name}` : name;
  return GLOBAL_OBJECTS.includes(spelledName(childOf(site, 'object')) ?? '') ? name : `.${name}`;
}

/** The two sides of a declaration, an assignment, a default, a property, a field or a method. */
export function bindingOf(site: Site | null): { target: Site; value: Site } | null {
  if (!site) return null;
  switch (site.type) {
    case 'VariableDeclarator':
      return sidesOf(site, 'id', 'init');
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return sidesOf(site, 'left', 'right');
    case 'Property':
      // In `const { gravity: g } = settings` the value flows from the key.
      return is(site.parent, 'ObjectPattern') ? sidesOf(site, 'value', 'key') : sidesOf(site, 'key', 'value');
    case 'PropertyDefinition':
    case 'MethodDefinition':
      return sidesOf(site, 'key', 'value');
    default:
      return null;
  }
}

function sidesOf(site: Site, targetRole: string, valueRole: string): { target: Site; value: Site } | null {
  const target = childOf(site, targetRole);
  const value = childOf(site, valueRole);
  if (!target || !value) return null;
  return { target: is(target, 'AssignmentPattern') ? (childOf(target, 'left') ?? target) : target, value };
}

/** The references by which a function or a class can be called. */
export function namesOf(definition: Site): string[] {
  const binding = bindingOf(definition.parent);
  const given = binding?.value === definition ? referenceOf(binding.target) : null;
  const own = referenceOf(childOf(definition, 'id'));
  const names = own === null ? [] : [own];
  if (given !== null) names.push(given);
  return names;
}

export function functionsByName(sites: Site[]): Map<string, Site[]> {
  const functions = new Map<string, Site[]>();
  for (const site of sites) {
    if (!isFunction(site)) continue;
    for (const name of namesOf(site)) {
      const namesakes = functions.get(name) ?? [];
      if (namesakes.length < MOST_NAMESAKES) functions.set(name, [...namesakes, site]);
    }
  }
  return functions;
}
