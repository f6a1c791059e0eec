import { type AnyNode, parse } from 'acorn';
import { full } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import type { Program } from 'estree';

/** a to z, then a1 to z1, and so on. */
const terseName = (index: number): string => `${String.fromCharCode(97 + (index % 26))}${Math.floor(index / 26) || ''}`;

function shorthandPositions(program: AnyNode): Set<number> {
  const positions = new Set<number>();
  full(program, (node) => {
    if (node.type !== 'ObjectExpression' && node.type !== 'ObjectPattern') return;
    for (const property of node.properties) {
      if (property.type === 'Property' && property.shorthand) positions.add(property.start);
    }
  });
  return positions;
}

function renamedScript(script: string, nextName: () => string): string {
  const program = parse(script, { ecmaVersion: 2022, ranges: true });
  const shorthands = shorthandPositions(program);
  const edits = new Map<number, { old: string; fresh: string }>();
  for (const { variables } of analyze(program as Program, { ecmaVersion: 2022, sourceType: 'module' }).scopes) {
    for (const { name, identifiers, references } of variables.filter(({ defs }) => defs.length > 0)) {
      const fresh = nextName();
      for (const { range } of [...identifiers, ...references.map(({ identifier }) => identifier)]) {
        if (range) edits.set(range[0], { old: name, fresh: shorthands.has(range[0]) ? `${name}: ${fresh}` : fresh });
      }
    }
  }
  return [...edits]
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, { old, fresh }]) => text.slice(0, at) + fresh + text.slice(at + old.length), script);
}

/** The page with every variable, parameter and function renamed. Its scripts must share only what is on `window`. */
export function withTerseNames(page: string): string {
  let count = 0;
  return page.replace(/(?<=<script[^>]*>)[\s\S]*?(?=<\/script>)/g, (script) =>
    renamedScript(script, () => terseName(count++)),
  );
}
