import { isRead } from '../v1/call-graph.js';
import type { Constants } from '../v1/dead-code.js';
import { referenceOf } from '../v1/names.js';
import { bySite, SiteSet } from '../v1/site-set.js';
import { is, type Site } from '../v1/tree.js';

interface Scope {
  /** The key of each variable that it declares. */
  keys: Map<string, string>;
  outer: Scope | undefined;
}

const kindOf = ({ parent }: Site): string | null => (is(parent, 'VariableDeclaration') ? parent.node.kind : null);

/** The function or block that a declarator's variable belongs to. Null for a variable of the whole page. */
function homeOf(declarator: Site): Site | null {
  const holder = kindOf(declarator) === 'var' ? declarator.owner : (declarator.parent?.parent ?? null);
  if (is(holder, 'SwitchCase')) return holder.parent;
  return /^(Program|ExportNamedDeclaration)$/.test(holder?.type ?? '') ? null : holder;
}

/**
 * Tells variables of one name apart. It gives the same key to each use of a declared variable, and null to any other
 * name. A parameter is taken for the variable of its name around it. `sites` has each site after its parent.
 */
export function variableFinder(sites: Site[]): (site: Site | undefined) => string | null {
  const declared = new Map<Site | null, Map<string, string>>();
  const homes = new SiteSet();
  for (const site of sites) {
    const target = is(site, 'VariableDeclarator') ? site.children[0] : undefined;
    if (!is(target, 'Identifier')) continue;
    const [home, { name }] = [homeOf(site), target.node];
    const keys = declared.get(home) ?? new Map<string, string>();
    declared.set(home, keys.set(name, home ? `${name} at ${home.offset}` : name));
    if (home) homes.add(home);
  }
  const scopes = bySite<Scope>(sites);
  for (const site of sites) {
    const keys = homes.has(site) && declared.get(site);
    const outer = site.parent ? scopes[site.parent.id] : undefined;
    scopes[site.id] = keys ? { keys, outer } : outer;
  }
  const globals = declared.get(null);
  return (site) => {
    const name = is(site, 'Identifier') ? referenceOf(site) : null;
    if (!site || name === null) return null;
    for (let scope = scopes[site.id]; scope; scope = scope.outer) {
      const key = scope.keys.get(name);
      if (key) return key;
    }
    return globals?.get(name) ?? null;
  };
}

/** The constants that hold a literal, as `const USE_WATER = false` does, and whose name means nothing else. */
export function findConstants(sites: Site[]): Constants {
  const constants = new Map<string, Site>();
  for (const site of sites) {
    if (!is(site, 'VariableDeclarator') || kindOf(site) !== 'const') continue;
    const [target, value] = site.children;
    if (is(target, 'Identifier') && is(value, 'Literal')) constants.set(target.node.name, value);
  }
  for (const site of constants.size > 0 ? sites : []) {
    if (!is(site, 'Identifier') || site.isProperty) continue;
    const { name } = site.node;
    if (!constants.has(name) || constants.get(name)?.parent === site.parent) continue;
    const holder = is(site.parent, 'Property') ? site.parent.parent : site.parent;
    if (!isRead(site) || /Pattern$|^(RestElement|CatchClause|Import)/.test(holder?.type ?? '')) constants.delete(name);
  }
  return constants;
}
