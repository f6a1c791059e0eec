import type { Term } from '../../rubric.js';
import { findArithmetic } from './arithmetic.js';
import { bindingOf, functionsByName, lastName, referenceAround, referenceOf, spelledName } from './names.js';
import { withoutPointerDrags } from './pointer-drag.js';
import { isGivenNumber, isSingleLetter, withoutStrayLetters } from './single-letters.js';
import { childOf, childrenOf, is, isFunction, type Site } from './tree.js';
import { termMatcher } from './vocabulary.js';

/** One place where the code names a term. */
export interface Mention {
  site: Site;
  /** It takes part in a computation there. */
  computes: boolean;
}

const PRESENTATION = /^_*(draw|render|paint|plot|format|show|display|print|log)(?![a-z])/;
const DISPLAY_PROPERTY = /^(textContent|innerText|innerHTML|style|classList|dataset)$/;
const CONVERSION = /^(Number|parseFloat|parseInt)$/;
const MOST_NAMESAKES = 16;

/** From a name to the whole reference that holds it: `gravity` to `this.gravity.y`. Null if that is part of a display. */
function wholeReference(name: Site): Site | null {
  let site = referenceAround(name);
  while (site.role === 'object' && site.parent) {
    site = site.parent;
    if (DISPLAY_PROPERTY.test(lastName(site) ?? '')) return null;
  }
  return site;
}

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
    if (!parent || !handsOn) return site;
    site = parent;
  }
}

function judge(sites: Site[]): (name: Site) => boolean {
  const functions = functionsByName(sites);
  const { operations, computingFunctions, computed } = findArithmetic(sites, functions);

  const isOperand = (carrier: Site): boolean =>
    operations.has(carrier) || (carrier.parent !== null && operations.has(carrier.parent));

  let operands: Set<string | null> | undefined;
  const isOperandElsewhere = (copy: Site | undefined): boolean => {
    operands ??= new Set(
      [...operations].flatMap((operation) =>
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
    const callees = functions.get(referenceOf(carrier.parent.children[0]) ?? '')?.slice(0, MOST_NAMESAKES) ?? [];
    return callees.some((callee) => isOperandElsewhere(childrenOf(callee, 'params')[carrier.index - 1]));
  };

  return (name) => {
    const reference = wholeReference(name);
    if (!reference) return false;
    const binding = bindingOf(reference.parent);
    const value = binding?.target === reference ? binding.value : undefined;
    const definition = name.role === 'id' && isFunction(name.parent ?? undefined) ? name.parent : value;
    if (definition && isFunction(definition)) {
      const isItsName = lastName(reference) === spelledName(name);
      return isItsName && computingFunctions.has(definition) && !PRESENTATION.test(spelledName(name) ?? '');
    }
    const carrier = carrierOf(reference);
    return (value !== undefined && computed.has(value)) || isOperand(carrier) || isCopiedToOperand(carrier);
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
