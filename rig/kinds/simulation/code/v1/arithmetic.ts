import { bindingOf, lastName, namesOf, referenceOf, spelledName } from './names.js';
import { SiteSet } from './site-set.js';
import { childOf, is, type Site } from './tree.js';

const OPERATORS = new Set(['+', '-', '*', '/', '%', '**', '+=', '-=', '*=', '/=', '%=', '**=']);
const VALUE_TYPES = new Set([
  ...['Literal', 'TemplateLiteral', 'Property', 'SpreadElement'],
  ...'Array Assignment Await Binary Call Chain Conditional Logical Member New Object Sequence Unary Update'
    .split(' ')
    .map((kind) => `${kind}Expression`),
]);
const TEXT_CALLS = /^(String|toFixed|toString|toPrecision|toExponential|toLocaleString|padStart|padEnd|join)$/;
const TEXT_PROPERTIES = /^(textContent|innerText|innerHTML|className|cssText)$/;
const VECTOR_METHODS =
  /^(sub|subtract|mul|mult|multiply|div|divide|scale|dot|cross|lerp|(add|sub|multiply|divide)(Scalar|Vectors|ScaledVector|Scaled)|applyForce)$/;
// `add` is also how things enter a scene, a set or a class list.
const VECTOR_NAME = /^(v|a|f|p)$|vel|acc|force|pos|vec|speed|momentum/i;
/** Calls of globals that read, convert, build or schedule. Any other global is taken to be a library's mathematics. */
const PLAIN_GLOBALS =
  /^(\$|jQuery|parse(Int|Float)|Number|Boolean|Array|Object|Symbol|is(NaN|Finite)|structuredClone|set(Timeout|Interval)|requestAnimationFrame|fetch|alert|prompt|confirm|require|getComputedStyle|color|select|(create|load|use)[A-Z]\w*)$/;

export interface Arithmetic {
  /** Sums, products and `Math` calls that have a variable in them. `2 * 3` is a constant and `'F: ' + f` is text. */
  operations: SiteSet;
  /** Functions with an operation in them. */
  computingFunctions: Set<Site>;
  /** Expressions whose value comes from an operation. */
  computed: SiteSet;
}

function isOnMath(site: Site | undefined): boolean {
  return is(site, 'MemberExpression') && spelledName(childOf(site, 'object')) === 'Math';
}

function isVectorCall(callee: Site | undefined): boolean {
  if (!is(callee, 'MemberExpression')) return false;
  const method = lastName(callee) ?? '';
  const receiver = childOf(callee, 'object');
  if (method !== 'add') return VECTOR_METHODS.test(method);
  return is(receiver, 'CallExpression') || VECTOR_NAME.test(lastName(receiver) ?? '');
}

function isText(site: Site, texts: SiteSet): boolean {
  const { children } = site;
  if (is(site, 'Literal')) return typeof site.node.value === 'string';
  if (is(site, 'BinaryExpression') || is(site, 'AssignmentExpression')) {
    return site.node.operator[0] === '+' && children.some((child) => texts.has(child));
  }
  switch (site.type) {
    case 'TemplateLiteral':
      return true;
    case 'CallExpression':
      return TEXT_CALLS.test(lastName(children[0]) ?? '');
    case 'MemberExpression':
      return TEXT_PROPERTIES.test(lastName(site) ?? '');
    case 'ConditionalExpression':
      return children.some((child) => child.role !== 'test' && texts.has(child));
    default:
      return false;
  }
}

function isConstant(site: Site, constants: SiteSet): boolean {
  switch (site.type) {
    case 'Literal':
      return true;
    case 'MemberExpression':
      return isOnMath(site) && lastName(site) !== 'random';
    case 'UnaryExpression':
    case 'BinaryExpression':
    case 'CallExpression':
      return site.children.every((child) => constants.has(child));
    default:
      return false;
  }
}

function isOperation(site: Site): boolean {
  // A loop's counter computes nothing.
  if (site.role === 'update') return false;
  if (is(site, 'BinaryExpression') || is(site, 'AssignmentExpression')) return OPERATORS.has(site.node.operator);
  if (site.type === 'CallExpression') return isOnMath(site.children[0]) || isVectorCall(site.children[0]);
  return site.type === 'UpdateExpression';
}

function findOperations(bottomUp: Site[], texts: SiteSet): SiteSet {
  const constants = new SiteSet();
  const operations = new SiteSet();
  for (const site of bottomUp) {
    if (isText(site, texts)) texts.add(site);
    if (isConstant(site, constants)) constants.add(site);
    else if (isOperation(site) && !texts.has(site)) operations.add(site);
  }
  return operations;
}

function findComputingFunctions(operations: SiteSet): Set<Site> {
  const functions = new Set<Site>();
  for (const operation of operations.sites) {
    // What a nameless callback computes, the function around it computes.
    for (let owner = operation.owner; owner && !functions.has(owner); owner = owner.owner) {
      functions.add(owner);
      if (namesOf(owner).length > 0) break;
    }
  }
  return functions;
}

export function findArithmetic(sites: Site[], functions: Map<string, Site[]>): Arithmetic {
  const bottomUp = sites.filter((site) => VALUE_TYPES.has(site.type)).reverse();
  const texts = new SiteSet();
  const operations = findOperations(bottomUp, texts);
  const computingFunctions = findComputingFunctions(operations);
  const computingNames = new Set([...computingFunctions].flatMap(namesOf));
  const computed = new SiteSet();

  const callComputes = (call: Site): boolean => {
    const [callee, ...values] = call.children;
    const name = referenceOf(callee) ?? '.';
    if (computingNames.has(name)) return true;
    if (!name.startsWith('.') && !functions.has(name) && !PLAIN_GLOBALS.test(name)) return true;
    const handsOn = !name.startsWith('.') || /^\.(map|reduce|from|set|clamp)$/.test(name);
    return handsOn && values.some((value) => computed.has(value) || computingFunctions.has(value));
  };
  const isComputed = (site: Site): boolean => {
    if (operations.has(site)) return true;
    if (site.children.length === 0 || texts.has(site)) return false;
    if (is(site, 'CallExpression')) return callComputes(site);
    if (is(site, 'UnaryExpression') && site.node.operator === '-' && referenceOf(site.children[0])) return true;
    // An index or a condition picks a value without making it.
    const passesUp = (child: Site): boolean => child.role !== 'property' && child.role !== 'test';
    const value = bindingOf(site)?.value;
    return value ? computed.has(value) : site.children.some((child) => passesUp(child) && computed.has(child));
  };
  for (const site of bottomUp) {
    if (isComputed(site)) computed.add(site);
  }
  return { operations, computingFunctions, computed };
}
