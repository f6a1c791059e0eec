import { childOf, is, isFunction, type Site } from './tree.js';

const GLOBAL_OBJECTS = ['window', 'globalThis', 'self'];
const DISPLAY_PROPERTY = /^(textContent|innerText|innerHTML|style|classList|dataset)$/;
// These two bound the work that one name can cause.
const MOST_NAMESAKES = 16;
export const LONGEST_CHAIN = 16;

/** The name that a node spells: an identifier, or a string that is a key, as in `a['drag']` and `{ 'drag': 1 }`. */
export function spelledName(site: Site | undefined): string | null {
  if (is(site, 'Identifier') || is(site, 'PrivateIdentifier')) return site.node.name;
  const isKey = site?.role === 'key' || site?.role === 'property';
  return isKey && is(site, 'Literal') && typeof site.node.value === 'string' ? site.node.value : null;
}

/** Whether a node names a property. In `a[i]`, `i` is a variable. */
export function isPropertyName(site: Site): boolean {
  if (site.role !== 'key' && site.role !== 'property') return false;
  const holder = site.parent?.node;
  return site.node.type === 'Literal' || !(holder && 'computed' in holder && holder.computed);
}

/** The last name of `a`, `a.b.c` or `a?.b`. */
export function lastName(site: Site | undefined): string | null {
  if (is(site, 'ChainExpression')) return lastName(site.children[0]);
  if (!is(site, 'MemberExpression')) return spelledName(site);
  const property = childOf(site, 'property');
  return property && isPropertyName(property) ? spelledName(property) : null;
}

/** `ball.mass` for the `mass` in it; any other name is its own reference. */
export function referenceAround(name: Site): Site {
  return name.role === 'property' && name.parent && isPropertyName(name) ? name.parent : name;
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
  if (is(site, 'ChainExpression')) return referenceOf(site.children[0]);
  const name = lastName(site);
  if (!site || name === null) return null;
  if (site.type !== 'MemberExpression') return isPropertyName(site) ? `.${name}` : name;
  return GLOBAL_OBJECTS.includes(spelledName(childOf(site, 'object')) ?? '') ? name : `.${name}`;
}

/** The two sides of a declaration, an assignment, a default, a property, a field or a method. */
export function bindingOf(site: Site | null): { target: Site; value: Site } | null {
  let roles: [string, string];
  switch (site?.type) {
    case 'VariableDeclarator':
      roles = ['id', 'init'];
      break;
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      roles = ['left', 'right'];
      break;
    case 'Property':
      // In `const { gravity: g } = settings` the value flows from the key.
      roles = is(site.parent, 'ObjectPattern') ? ['value', 'key'] : ['key', 'value'];
      break;
    case 'PropertyDefinition':
    case 'MethodDefinition':
      roles = ['key', 'value'];
      break;
    default:
      return null;
  }
  const target = childOf(site, roles[0]);
  const value = childOf(site, roles[1]);
  if (!target || !value) return null;
  return { target: is(target, 'AssignmentPattern') ? (childOf(target, 'left') ?? target) : target, value };
}

/** The references by which a function or a class can be called. */
export function namesOf(definition: Site): string[] {
  const binding = bindingOf(definition.parent);
  const given = binding?.value === definition ? referenceOf(binding.target) : null;
  return [referenceOf(childOf(definition, 'id')), given].filter((name) => name !== null);
}

export function functionsByName(sites: Site[]): Map<string, Site[]> {
  const functions = new Map<string, Site[]>();
  for (const site of sites) {
    for (const name of isFunction(site) ? namesOf(site) : []) {
      const namesakes = functions.get(name) ?? [];
      if (namesakes.length < MOST_NAMESAKES) functions.set(name, [...namesakes, site]);
    }
  }
  return functions;
}
