import type { Identifier, Pattern, Program } from 'acorn';
import { parseScript, type SyntaxFault } from './parse.js';
import type { Script } from './scripts.js';

export interface Loaded {
  running: { script: Script; program: Program }[];
  rejected: { script: Script; error: SyntaxFault }[];
}

interface Declaration {
  id: Identifier;
  lexical: boolean;
}

/** The globals that no script may declare again with `let`, `const` or `class`. */
const UNFORGEABLE = ['window', 'document', 'location', 'top'];

function identifiersIn(pattern: Pattern | null): Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ArrayPattern':
      return pattern.elements.flatMap(identifiersIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((entry) => identifiersIn(entry.type === 'Property' ? entry.value : entry));
    case 'AssignmentPattern':
      return identifiersIn(pattern.left);
    case 'RestElement':
      return identifiersIn(pattern.argument);
    default:
      return [];
  }
}

function globalsOf(program: Program): Declaration[] {
  return program.body.flatMap((statement): Declaration[] => {
    if (statement.type === 'FunctionDeclaration') return [{ id: statement.id, lexical: false }];
    if (statement.type === 'ClassDeclaration') return [{ id: statement.id, lexical: true }];
    if (statement.type !== 'VariableDeclaration') return [];
    const ids = statement.declarations.flatMap((declarator) => identifiersIn(declarator.id));
    return ids.map((id) => ({ id, lexical: statement.kind !== 'var' }));
  });
}

/** Sorts scripts into those that a browser would start and those that it would reject unrun. */
export function loadScripts(scripts: Script[]): Loaded {
  const loaded: Loaded = { running: [], rejected: [] };
  // Classic scripts share one scope, so a name that is fine in each can be a syntax error in the second.
  const isLexical = new Map(UNFORGEABLE.map((name) => [name, false]));

  for (const script of scripts) {
    const parsed = script.unclosed
      ? { error: { message: 'The script is never closed', offset: 0 } }
      : parseScript(script);
    if ('error' in parsed) {
      loaded.rejected.push({ script, error: parsed.error });
      continue;
    }
    const declared = script.kind === 'classic' ? globalsOf(parsed.program) : [];
    const clash = declared.find(({ id, lexical }) => (lexical ? isLexical.has(id.name) : isLexical.get(id.name)))?.id;
    if (clash) {
      const message = `Identifier '${clash.name}' has already been declared`;
      loaded.rejected.push({ script, error: { message, offset: clash.start } });
      continue;
    }
    for (const { id, lexical } of declared) isLexical.set(id.name, lexical);
    loaded.running.push({ script, program: parsed.program });
  }
  return loaded;
}
