import { messageOf } from '../../../records/errors.js';
import type { Check, Measure } from '../../../records/score.js';
import { applyPassRule } from '../pass-rule.js';
import type { Rubric, Term } from '../rubric.js';

type CheckCode = (artifact: Buffer | null, terms: Term[]) => Check[];

// Published scores name their scorer, and audits run it again. So a released version never changes:
// a fix is a new folder and a new line here, and the last line is the default.
const SCORERS = new Map<string, () => Promise<CheckCode>>([
  ['code/1', async () => (await import('./v1/check-code.js')).checkCode],
]);

export const CODE_SCORERS: string[] = [...SCORERS.keys()];

/** Never throws. With no artifact, every check is at 0. */
export type CodeScorer = (artifact: Buffer | null, rubric: Rubric) => Measure;

export function unknownScorer(version: string): Measure {
  return { state: 'check_failed', why: `This keepbench has no scorer "${version}". Upgrade it.` };
}

export async function loadCodeScorer(version: string = CODE_SCORERS.at(-1) ?? ''): Promise<CodeScorer> {
  const checkCode = await SCORERS.get(version)?.();
  if (!checkCode) return () => unknownScorer(version);
  return (artifact, rubric) => {
    try {
      return applyPassRule({ scorer: version, checks: checkCode(artifact, rubric.terms) }, rubric.pass.code);
    } catch (error) {
      return { state: 'check_failed', why: `The code could not be checked: ${messageOf(error)}` };
    }
  };
}
