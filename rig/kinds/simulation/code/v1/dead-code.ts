import { SiteSet } from './site-set.js';
import { childOf, is, type Site } from './tree.js';

const EXITS = ['ReturnStatement', 'ThrowStatement', 'BreakStatement', 'ContinueStatement'];

/** The literal that each constant holds, for a later version that knows them. */
export type Constants = ReadonlyMap<string, Site>;

/** The truth of a literal condition; null when it depends on anything. */
function truthOf(condition: Site | undefined, constants: Constants): boolean | null {
  // Minifiers write `false` as `!1`.
  const negated = condition?.node.type === 'UnaryExpression' && condition.node.operator === '!';
  const operand = negated ? condition.children[0] : condition;
  const literal = operand?.node.type === 'Identifier' ? constants.get(operand.node.name) : operand;
  return literal?.node.type === 'Literal' ? Boolean(literal.node.value) !== negated : null;
}

const isAnd = (site: Site): boolean => is(site, 'LogicalExpression') && site.node.operator === '&&';
const NONE: Site[] = [];

function deadChildren(site: Site, constants: Constants): Site[] {
  const { children } = site;
  switch (site.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
    case 'WhileStatement':
    case 'ForStatement': {
      const truth = truthOf(childOf(site, 'test'), constants);
      if (truth === null) return [];
      return children.filter(({ role }) => (truth ? role === 'alternate' : role === 'consequent' || role === 'body'));
    }
    case 'LogicalExpression':
      return truthOf(children[0], constants) === !isAnd(site) ? children.slice(1) : [];
    case 'BlockStatement': {
      const exit = children.findIndex((child) => EXITS.includes(child.type));
      return exit < 0 ? [] : children.slice(exit + 1).filter((child) => child.type !== 'FunctionDeclaration');
    }
    default:
      return NONE;
  }
}

/** Leaves out what can never run: the body of `if (false)`, and statements after a `return`. */
export function withoutDeadCode(sites: Site[], constants: Constants = new Map()): Site[] {
  const dead = new SiteSet();
  for (const site of sites) {
    if (site.children.length === 0) continue;
    for (const child of dead.has(site) ? site.children : deadChildren(site, constants)) dead.add(child);
  }
  return dead.sites.length === 0 ? sites : sites.filter((site) => !dead.has(site));
}
