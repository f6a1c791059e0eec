import type { Check } from '../../../../records/score.js';
import { decodeHtml } from '../../decode.js';
import type { Term } from '../../rubric.js';
import { MAX_ARTIFACT_BYTES, OverLimit } from '../limits.js';
import { checkLoop } from './checks/loop.js';
import { checkSyntax } from './checks/syntax.js';
import { checkTerms } from './checks/terms.js';
import { readSource } from './source.js';

/** The checks of `code/1`. Throws `OverLimit` for a file that it cannot read. */
export function checkCode(artifact: Buffer | null, terms: Term[]): Check[] {
  if (artifact && artifact.length > MAX_ARTIFACT_BYTES) {
    throw new OverLimit(`the file has ${artifact.length} bytes, over the limit of ${MAX_ARTIFACT_BYTES}.`);
  }
  const source = readSource(artifact ? decodeHtml(artifact) : '');
  const syntax = checkSyntax(source);
  return [
    artifact ? syntax : { ...syntax, evidence: [{ text: 'The answer holds no HTML file.' }] },
    checkLoop(source),
    ...checkTerms(source, terms),
  ];
}
