import { isRead } from '../v1/call-graph.js';
import { bindingOf, lastName, referenceOf } from '../v1/names.js';
import { is, type Site } from '../v1/tree.js';

/** The variables that are only ever used as `name.member`, so that no other code can look inside what they hold. */
export function findClosedObjects(sites: Site[]): Map<string, Site> {
  const objects = new Map<string, Site>();
  const escaped = new Set<string | null>();
  for (const site of sites) {
    const binding = is(site, 'VariableDeclarator') || is(site, 'AssignmentExpression') ? bindingOf(site) : null;
    if (!binding) continue;
    const name = referenceOf(binding.target);
    const isDeclaredObject = is(site, 'VariableDeclarator') && is(binding.value, 'ObjectExpression');
    if (name && isDeclaredObject && !objects.has(name)) objects.set(name, binding.value);
    else escaped.add(name);
  }
  for (const name of escaped) objects.delete(name ?? '');
  if (objects.size === 0) return objects;
  for (const site of sites) {
    if (site.type !== 'Identifier' && site.type !== 'MemberExpression') continue;
    const isWhole = site.role !== 'object' || lastName(site.parent ?? undefined) === null;
    if (site.role === 'params' || (isWhole && isRead(site))) objects.delete(referenceOf(site) ?? '');
  }
  return objects;
}
