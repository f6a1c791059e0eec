import { messageOf } from '../../../records/errors.js';
import type { Measure } from '../../../records/score.js';
import { CODE_SCORERS } from '../families.js';
import { applyPassRule } from '../pass-rule.js';
import type { Rubric } from '../rubric.js';

/** Never throws. With no artifact, every check is at 0. */
export type CodeScorer = (artifact: Buffer | null, rubric: Rubric) => Measure;

export async function loadCodeScorer(version: string = CODE_SCORERS.newest): Promise<CodeScorer> {
  const checkCode = await CODE_SCORERS.load(version);
  return (artifact, rubric) => {
    try {
      return applyPassRule({ scorer: version, checks: checkCode(artifact, rubric.terms) }, rubric.pass.code);
    } catch (error) {
      return { state: 'check_failed', why: `The code could not be checked: ${messageOf(error)}` };
    }
  };
}
