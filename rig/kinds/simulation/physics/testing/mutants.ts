import { type AnyNode, parse } from 'acorn';
import { full } from 'acorn-walk';
import { LIMITS } from '../../browser/limits.js';

export interface Mutant {
  kind: 'flipped sign' | 'dropped term' | 'factor of two';
  line: number;
  before: string;
  after: string;
  script: string;
}

type Rewrite = [kind: Mutant['kind'], text: string];

function rewritesOf(node: AnyNode, textOf: (part: AnyNode) => string): Rewrite[] {
  if (node.type === 'UnaryExpression' && node.operator === '-') return [['flipped sign', `(${textOf(node.argument)})`]];
  if (node.type !== 'BinaryExpression' && node.type !== 'AssignmentExpression') return [];
  const [left, right] = [textOf(node.left), textOf(node.right)];
  const opposite = node.operator.startsWith('+') ? '-' : '+';
  switch (node.operator) {
    case '+':
    case '-':
      return [
        ['flipped sign', `((${left}) ${opposite} (${right}))`],
        ['dropped term', `(${left})`],
        ['dropped term', `(0 ${node.operator} (${right}))`],
      ];
    case '+=':
    case '-=':
      return [
        ['flipped sign', `${left} ${opposite}= ${right}`],
        ['dropped term', `${left} += 0`],
      ];
    case '*':
    case '/':
    case '**':
      return [
        ['factor of two', `(2 * (${textOf(node)}))`],
        ['factor of two', `((${textOf(node)}) / 2)`],
      ];
    default:
      return [];
  }
}

function isProduct(node: AnyNode): node is Extract<AnyNode, { type: 'BinaryExpression' }> {
  return node.type === 'BinaryExpression' && (node.operator === '*' || node.operator === '/');
}

/** Every single change of the three kinds, at every place in the script. None is chosen or left out by eye. */
export function mutantsOf(script: string): Mutant[] {
  const nodes: AnyNode[] = [];
  full(parse(script, { ecmaVersion: 'latest', locations: true }), (node) => nodes.push(node as AnyNode));
  // Doubling any part of a * b * c is one and the same mutant, and would otherwise be counted several times.
  const factors = new Set(nodes.filter(isProduct).flatMap((product): AnyNode[] => [product.left, product.right]));
  const textOf = (node: AnyNode): string => script.slice(node.start, node.end);
  return nodes.flatMap((node) =>
    rewritesOf(node, textOf)
      .filter(([kind]) => kind !== 'factor of two' || !factors.has(node))
      .map(([kind, after]) => ({
        kind,
        line: node.loc?.start.line ?? 0,
        before: textOf(node),
        after,
        // The semicolons of the controls keep a leading bracket from joining the line above.
        script: script.slice(0, node.start) + after + script.slice(node.end),
      })),
  );
}

/** Makes an endless loop throw once it has used the processor time that the browser would allow it. */
export function withWatchdog(script: string): string {
  const watchdog = `const began = process.cpuUsage(); let turns = 0;
    function watchdog() {
      if (++turns % 1e5 === 0 && process.cpuUsage(began).user > ${LIMITS.stuckSeconds}e6) throw new Error('endless loop');
    }`;
  const tests: number[] = [];
  full(parse(script, { ecmaVersion: 'latest' }), (node) => {
    if ((node.type === 'ForStatement' || node.type === 'WhileStatement') && node.test) tests.push(node.test.start);
  });
  const fromTheEnd = tests.sort((a, b) => b - a);
  return watchdog + fromTheEnd.reduce((text, at) => `${text.slice(0, at)}watchdog(), ${text.slice(at)}`, script);
}
