// A difference between unlike tasks says nothing about the model, so it is refused unless the user asks for it.

import { KeepbenchError } from '../records/errors.js';
import { differingVersions, type Versions, versionIn } from '../records/versions.js';
import { counted } from '../report/wording.js';
import { listed } from './listed.js';
import {
  basisDiffers,
  basisOf,
  type Pairing,
  promptDiffers,
  rubricDiffers,
  scorerDiffers,
  type TaskPair,
} from './pairing.js';
import type { Side } from './side.js';

export interface Allowances {
  /** Compare only the tasks that are the same in both runs. */
  sharedTasks?: boolean;
  /** Pair tasks by id, whatever else changed. */
  allowUnlike?: boolean;
  /** Judge both runs on these measures alone. */
  basis?: string[];
}

export interface Selection {
  pairs: TaskPair[];
  /** What the allowances let through. */
  warnings: string[];
}

const refusal = (message: string, fix: string): KeepbenchError => new KeepbenchError('bad_input', message, fix);

/** The scorers themselves are held together task by task, since a basis may leave one out. */
function stepsBeforeScoring({ plan, versions }: Side): Versions {
  const named = { ...plan.versions, ...versions };
  return { extract: versionIn(named, 'extract'), view: versionIn(named, 'view') };
}

function unlikeRuns(baseline: Side, candidate: Side): string[] {
  const found: string[] = [];
  if (baseline.plan.origin !== candidate.plan.origin) found.push('one run was imported and the other measured');
  if (baseline.plan.suite.cutoffs !== candidate.plan.suite.cutoffs) found.push('only one counts cut-offs as wrong');
  const apart = differingVersions([baseline, candidate].map(stepsBeforeScoring));
  if (apart.length > 0) found.push(`their answers went through ${apart.join('; ')}`);
  return found;
}

function unlikeTasks({ pairs, onlyBaseline, onlyCandidate }: Pairing, basis?: string[]): string[] {
  const where = (differs: (pair: TaskPair) => boolean): string[] => pairs.filter(differs).map((pair) => pair.id);
  const kinds: [string, string[]][] = [
    ['only the baseline has', onlyBaseline],
    ['only the candidate has', onlyCandidate],
    ['the prompt differs in', where(promptDiffers)],
    ['the rubric or its files differ in', where(rubricDiffers)],
    ["the scorer's version differs in", where((pair) => scorerDiffers(pair, basis))],
  ];
  return kinds.filter(([, ids]) => ids.length > 0).map(([what, ids]) => `${what} ${listed(ids)}`);
}

function checkBasis(baseline: Side, candidate: Side, pairs: TaskPair[], asked?: string[]): void {
  const [before, after] = [basisOf(baseline), basisOf(candidate)];
  const shared = before.filter((name) => after.includes(name));
  const judged = `The baseline was judged on ${before.join(', ') || 'nothing'} and the candidate on ${after.join(', ') || 'nothing'}`;
  const useShared = shared.length > 0 ? `Pass --basis ${shared.join(',')}, or add` : 'Add';
  const fix = `${useShared} the missing scores with \`keepbench rescore\`.`;
  const missing = asked?.filter((name) => !shared.includes(name)) ?? [];
  if (missing.length > 0) throw refusal(`${judged}, so they cannot be compared on ${listed(missing)}.`, fix);
  const mixed = asked ? [] : pairs.filter(basisDiffers).map((pair) => pair.id);
  if (mixed.length > 0) throw refusal(`${judged}, so a pass means different things in ${listed(mixed)}.`, fix);
}

/** The tasks to compare. Throws where the runs are unlike in a way that `allowances` does not cover. */
export function selectAlike(baseline: Side, candidate: Side, pairing: Pairing, allowances: Allowances): Selection {
  const { sharedTasks, allowUnlike, basis } = allowances;
  if (baseline.plan.kind !== candidate.plan.kind) {
    const message = `The baseline holds ${baseline.plan.kind} tasks and the candidate ${candidate.plan.kind} tasks.`;
    throw refusal(message, 'Compare two runs of one suite.');
  }
  const inRuns = unlikeRuns(baseline, candidate);
  if (inRuns.length > 0 && !allowUnlike) {
    throw refusal(`The runs are unlike: ${inRuns.join('; ')}.`, 'Pass --allow-unlike to compare them all the same.');
  }
  const inTasks = unlikeTasks(pairing, basis);
  const same = pairing.pairs.filter(
    (pair) => !promptDiffers(pair) && !rubricDiffers(pair) && !scorerDiffers(pair, basis),
  );
  const pairs = sharedTasks ? same : pairing.pairs;
  if (pairs.length === 0) {
    throw refusal(
      `The runs share no task: ${inTasks.join('; ') || 'none can be passed'}.`,
      'Compare two runs of one suite.',
    );
  }
  if (inTasks.length > 0 && !sharedTasks && !allowUnlike) {
    const keepSame =
      same.length > 0 ? `--shared-tasks to compare the ${counted(same.length, 'task')} that did not change, or ` : '';
    throw refusal(
      `The runs' tasks are unlike: ${inTasks.join('; ')}.`,
      `Pass ${keepSame}--allow-unlike to pair tasks by id all the same. \`keepbench rescore\` brings old scores up to date.`,
    );
  }
  checkBasis(baseline, candidate, pairs, basis);

  const warnings = inRuns.map((unlike) => `The runs are unlike: ${unlike}.`);
  if (inTasks.length > 0) {
    const effect =
      pairs.length > same.length
        ? "some of them unlike, so a difference may not be the model's"
        : 'and leaves out the rest';
    warnings.push(`This compares ${counted(pairs.length, 'task')}, ${effect}: ${inTasks.join('; ')}.`);
  }
  return { pairs, warnings };
}
