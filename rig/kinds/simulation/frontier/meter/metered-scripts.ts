import { MAX_ARTIFACT_BYTES, OverLimit } from '../../code/limits.js';
import { attributeOf, type Element, findElements } from '../../code/v1/page.js';
import { findScripts, type Script } from '../../code/v1/scripts.js';
import { decodeHtml } from '../../decode.js';
import { SHIM } from '../../view/shim.js';
import { instrument } from './instrument.js';
import { SCRIPT_NAME } from './names.js';
import { Refused, RULES } from './rules.js';

export const MAX_SCRIPTS = 1000;

const FRAMES = ['iframe', 'frame', 'object', 'embed'];
const ORDER: Script['kind'][] = ['handler', 'classic', 'module'];
const STAND_INS: Script = { kind: 'classic', source: SHIM, start: 0, verbatim: true, unclosed: false };

function refuseOutsideCode(element: Element): void {
  if (FRAMES.includes(element.tagName)) throw new Refused(RULES.frames);
  const refreshes = element.tagName === 'meta' && /refresh/i.test(attributeOf(element, 'http-equiv') ?? '');
  if (refreshes) throw new Refused(RULES.navigation);
  const address = attributeOf(element, 'src') ?? attributeOf(element, 'href');
  if (element.tagName === 'script' && address !== undefined) throw new Refused(RULES.network);
}

function lineBreaksIn(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function instrumentAll(html: string): string[] {
  const elements = findElements(html);
  elements.forEach(refuseOutsideCode);
  const scripts = findScripts(html, elements).filter((script) => !script.unclosed);
  if (scripts.length > MAX_SCRIPTS) throw new OverLimit(`it has over ${MAX_SCRIPTS} scripts and handlers.`);
  const inOrder = ORDER.flatMap((kind) => scripts.filter((script) => script.kind === kind));

  return [STAND_INS, ...inOrder].flatMap((script) => {
    const result = instrument(script);
    const firstLine = 1 + lineBreaksIn(html, script.start);
    if ('text' in result) return `${result.text}\n//# sourceURL=${SCRIPT_NAME}${firstLine}`;
    // A browser would not look at it before its event.
    if (script.kind === 'handler') return [];
    const line = firstLine + lineBreaksIn(script.source, result.error.offset);
    throw new Refused(`A script does not parse, at line ${line}: ${result.error.message}.`);
  });
}

/** The artifact's code, instrumented, in the order in which it is to run. Throws `Refused` if it cannot be counted. */
export function meteredScripts(artifact: Buffer): string[] {
  try {
    if (artifact.length > MAX_ARTIFACT_BYTES) throw new OverLimit(`it is over ${MAX_ARTIFACT_BYTES} bytes.`);
    return instrumentAll(decodeHtml(artifact).replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD'));
  } catch (error) {
    throw error instanceof OverLimit ? new Refused(`The page's work cannot be counted: ${error.message}`) : error;
  }
}
