import { parseScript, type SyntaxFault } from '../../code/v1/parse.js';
import type { Script } from '../../code/v1/scripts.js';
import { EXPRESSIONS } from './expressions.js';
import { FUNCTIONS } from './functions.js';
import { LOOPS } from './loops.js';
import { METER, THROWN } from './names.js';
import { PATTERNS } from './patterns.js';
import { STATEMENTS } from './statements.js';
import { survey } from './survey.js';
import { Writer } from './writer.js';

const REWRITES = { ...EXPRESSIONS, ...PATTERNS, ...FUNCTIONS, ...LOOPS, ...STATEMENTS };

function asClassicScript(text: string, { kind, source }: Script): string {
  if (kind === 'classic') return text;
  if (kind === 'module') {
    return `(async function(){'use strict';try{${text}\n}catch(${THROWN}){${METER}.report(${THROWN})}})()`;
  }
  const scopes = ['document', 'this.form??{}', 'this'].map((owner) => `with(${METER}.scope(${owner}))`).join('');
  return `${METER}.addHandler(${JSON.stringify(source)},function(event){${scopes}{${text}\n}})`;
}

/** A classic script that does what this one does, line for line, and pays for it. Throws `Refused` or `OverLimit`. */
export function instrument(script: Script): { text: string } | { error: SyntaxFault } {
  const source = script.source.replace(/^#!/, '//');
  const parsed = parseScript({ ...script, source });
  if ('error' in parsed) return parsed;
  const program = Object.assign(parsed.program, { start: 0, end: source.length });
  return { text: asClassicScript(new Writer(source, survey(program), REWRITES).write(program), script) };
}
