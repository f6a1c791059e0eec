import type { Term } from '../../rubric.js';
import { findArithmetic } from './arithmetic.js';
import {
  bindingOf,
  functionsByName,
  LONGEST_CHAIN,
  lastName,
  referenceOf,
  spelledName,
  valueGivenTo,
  wholeReference,
} from './names.js';
import { withoutPointerDrags } from './pointer-drag.js';
import { isGivenNumber, isSingleLetter, withoutStrayLetters } from './single-letters.js';
import { childOf, is, isFunction, parameterOf, type Site } from './tree.js';
import { termMatcher } from './vocabulary.js';

/** One place where the code names a term. */
export interface Mention {
  site: Site;
  /** It takes part in a computation there. */
  computes: boolean;
}

const PRESENTATION = /^_*(draw|render|paint|plot|format|show|display|print|log)(?![a-z])/;
const CONVERSION = /^(Number|parseFloat|parseInt)$/;

/** The outermost expression that hands on the value of this one unchanged, or only turned round. */
function carrierOf(reference: Site): Site {
  for (let site = reference; ; ) {
    const { parent, role } = site;
    const node = parent?.node;
    const handsOn =
      role === 'object' ||
      (role === 'callee' && node?.type === 'CallExpression') ||
      (role === 'arguments' && CONVERSION.test(referenceOf(parent?.children[0]) ?? '')) ||
      (node?.type === 'ConditionalExpression' && role !== 'test') ||
      (node?.type === 'LogicalExpression' && (node.operator !== '&&' || role === 'right')) ||
      (node?.type === 'UnaryExpression' && '+-'.includes(node.operator)) ||
      node?.type === 'ChainExpression' ||
      node?.type === 'SpreadElement';
    if (!parent || !handsOn || reference.depth - site.depth >= LONGEST_CHAIN) return site;
    site = parent;
  }
}

/** The vector that a value is a component of: `{ x: 0, y: value }`, `new Vector(0, value)` or `[0, value]`. */
function vectorAround({ parent, role }: Site): Site | null {
  if (is(parent, 'Property') && role === 'value') return parent.parent;
  return role === 'elements' || (role === 'arguments' && is(parent, 'NewExpression')) ? parent : null;
}

function judge(sites: Site[]): (name: Site) => boolean {
  const functions = functionsByName(sites);
  const { operations, computingFunctions, computed } = findArithmetic(sites, functions);

  const isOperand = (carrier: Site): boolean =>
    [carrier, carrier.parent, vectorAround(carrier)?.parent].some((site) => site && operations.has(site));

  let results: Set<string | null> | undefined;
  /** `const up = rho * volume; state.buoyancy = up` gives the term a computed value too. */
  const isResult = (value: Site): boolean => {
    if (!is(value, 'Identifier') || value.isProperty || isSingleLetter(value)) return computed.has(value);
    results ??= new Set(computed.sites.map((site) => referenceOf(bindingOf(site.parent)?.target)));
    return results.has(value.node.name);
  };

  let operands: Set<string | null> | undefined;
  const isOperandElsewhere = (copy: Site | undefined): boolean => {
    operands ??= new Set(
      operations.sites.flatMap((operation) =>
        operation.children.map((child) => referenceOf(is(child, 'UnaryExpression') ? child.children[0] : child)),
      ),
    );
    const name = referenceOf(is(copy, 'AssignmentPattern') ? childOf(copy, 'left') : copy);
    return name !== null && operands.has(name);
  };

  /** `const g = settings.gravity` and `fall(gravity)` count when the new name is then computed with. */
  const isCopiedToOperand = (carrier: Site): boolean => {
    const binding = bindingOf(carrier.parent);
    if (binding) return binding.value === carrier && isOperandElsewhere(binding.target);
    if (carrier.role !== 'arguments' || !carrier.parent) return false;
    const callees = functions.get(referenceOf(carrier.parent.children[0]) ?? '') ?? [];
    return callees.some((callee) => isOperandElsewhere(parameterOf(callee, carrier.index - 1)));
  };

  return (name) => {
    const reference = wholeReference(name);
    if (!reference) return false;
    const value = valueGivenTo(reference);
    if (value && isFunction(value)) {
      const isItsName = lastName(reference) === spelledName(name);
      return isItsName && computingFunctions.has(value) && !PRESENTATION.test(spelledName(name) ?? '');
    }
    const carrier = carrierOf(reference);
    return (value !== undefined && isResult(value)) || isOperand(carrier) || isCopiedToOperand(carrier);
  };
}

const matchers = new WeakMap<Term[], (identifier: string) => Term[]>();

/** Where the code names each term, in the order of the file. */
export function findMentions(sites: Site[], terms: Term[]): Map<Term, Mention[]> {
  const termsIn = matchers.get(terms) ?? termMatcher(terms);
  matchers.set(terms, termsIn);
  const named = new Map(terms.map((term): [Term, Site[]] => [term, []]));
  for (const site of sites) {
    const name = spelledName(site);
    if (name !== null) for (const term of termsIn(name)) named.get(term)?.push(site);
  }
  const computes = judge(sites);
  return new Map(
    [...named].map(([term, names]) => [
      term,
      withoutPointerDrags(withoutStrayLetters(names), term, sites)
        .sort((a, b) => a.offset - b.offset)
        .map((site) => ({ site, computes: computes(site) }))
        .filter((mention) => mention.computes || !isSingleLetter(mention.site) || isGivenNumber(mention.site)),
    ]),
  );
}
