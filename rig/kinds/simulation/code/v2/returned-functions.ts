import { callablesIn, type Vertex } from '../v1/call-graph.js';
import type { Graph } from '../v1/graph.js';
import { functionsByName, namesOf, referenceOf } from '../v1/names.js';
import { is, isFunction, type Site } from '../v1/tree.js';

/** The function whose result this expression is, by `return` or as the body of an arrow. */
export function returnerOf(site: Site): Site | null {
  const isBody = site.role === 'body' && is(site.parent, 'ArrowFunctionExpression') && !is(site, 'BlockStatement');
  return isBody || is(site.parent, 'ReturnStatement') ? site.owner : null;
}

/** Links `make()` to whatever `make` returns, through arrows, functions called on the spot and other names for `make`. */
export function linkReturnedFunctions(sites: Site[], runs: Graph<Vertex>): void {
  for (const site of sites) {
    const maker = returnerOf(site);
    if (maker) {
      const results: Vertex[] = namesOf(maker).map((name) => `${name}()`);
      // `make(a)(b)`, and a function called where it stands, are taken to run all that they lead to.
      if (maker.role === 'callee' || returnerOf(maker)) results.push(maker);
      for (const returned of callablesIn(site)) for (const result of results) runs.link(result, returned);
    }
    if (is(site, 'VariableDeclarator') && !isFunction(site.children[1])) {
      const [name, value] = [referenceOf(site.children[0]), site.children[1]];
      if (name && referenceOf(value)) runs.link(`${name}()`, `${referenceOf(value)}()`);
      else if (name && is(value, 'CallExpression')) for (const made of callablesIn(value)) runs.link(`${name}()`, made);
    }
  }
}

/** The functions, and the names of functions, that a named function returns. */
export function findReturnedFunctions(sites: Site[]): Site[] {
  let functions: Map<string, Site[]> | undefined;
  return sites.filter((site) => {
    const maker = returnerOf(site);
    if (!maker || namesOf(maker).length === 0) return false;
    if (referenceOf(site) === null) return isFunction(site);
    functions ??= functionsByName(sites);
    return functions.has(referenceOf(site) ?? '');
  });
}
