import { browserAsset } from '../../../package-files.js';
import { canonicalJson } from '../../../records/canonical.js';
import { messageOf } from '../../../records/errors.js';
import type { Hash } from '../../../records/hash.js';
import type { Check, IndexedMeasure, Measure, ScoredMeasure } from '../../../records/score.js';
import { sum } from '../../../stats/tally.js';
import type { Store } from '../../../store/store.js';
import type { Browser } from '../browser/browser.js';
import { thumbnail } from '../live/filmstrip.js';
import { askCheck } from './ask-check.js';
import { combined } from './combine.js';
import { digestOf } from './digest.js';
import { meteredPage } from './meter/metered-page.js';
import { Refused } from './meter/rules.js';
import { FRONTIER_SCORER, TRIALS_FILE } from './names.js';
import { examinePicture, pictureCheck } from './picture.js';
import { type Plan, type PlannedTrial, planSchema, verdictSchema, wordsSchema } from './plan.js';
import { FAULTS, type Run, runTrial } from './run-trial.js';
import { betterOf, indexOn, type Scale } from './scale.js';
import type { FrontierTrials } from './trials-file.js';
import type { MeteredArtifact } from './visit.js';

export interface FrontierRequest {
  browser: Browser;
  store: Store;
  /** Null when the answer holds no artifact. */
  artifact: Buffer | null;
  /** The frozen check, from `bundlePhysicsCheck`. */
  check: string;
  seed: string;
  /** In seconds of the counted clock. */
  budget: number;
  scale: Scale;
  /** False leaves the picture check out. */
  picture?: boolean;
}

/** `work` is in units, and null where it would depend on the machine. */
type TrialResult = { id: string; work: number | null } & (
  | { value: number; summary: string; broke: null }
  | { value: null; summary: null; broke: string }
);

type ScoredFrontier = IndexedMeasure & {
  details: { seed: string; budget: number; scale: Pick<Scale, keyof Scale>; trials: TrialResult[] };
};
export type FrontierMeasure = ScoredFrontier | Exclude<Measure, ScoredMeasure>;

interface Examined {
  measure: FrontierMeasure;
  evidence: Record<string, Buffer | string>;
}

const AFTER_HANG = 'It was not run, as an earlier trial never returned.';

/** The page ready to run, or why it cannot be. */
function prepare({ browser, artifact, seed, budget }: FrontierRequest): MeteredArtifact | string {
  if (!artifact) return 'The answer holds no file.';
  try {
    return {
      browser,
      budget,
      html: meteredPage(artifact, { bundle: browserAsset('frontier-meter.js'), seed, budget }),
    };
  } catch (error) {
    if (error instanceof Refused) return error.message.slice(0, 300).replace(/\p{Surrogate}/gu, '\uFFFD');
    throw error;
  }
}

async function judge(request: FrontierRequest, { id, nothing }: PlannedTrial, run: Run): Promise<TrialResult> {
  const { work } = run;
  const verdict = 'states' in run ? await askCheck(request, 'verdictOf', [id, run.states], verdictSchema) : run;
  if ('broke' in verdict) return { id, value: null, summary: null, broke: verdict.broke, work };
  return { id, value: betterOf(request.scale, verdict.value, nothing), summary: verdict.summary, broke: null, work };
}

function trialCheck({ id, summary, broke }: TrialResult): Check {
  return { id, points: broke === null ? 1 : 0, max: 1, evidence: [{ text: broke ?? summary }] };
}

async function sumUp(
  request: FrontierRequest,
  plan: Plan,
  results: TrialResult[],
): Promise<Pick<ScoredFrontier, 'value' | 'summary'>> {
  if (results.every(({ broke }) => broke !== null)) {
    return { value: null, summary: `No trial kept the rules: ${results[0]?.broke}` };
  }
  const value = combined(
    plan.combine,
    plan.trials.map(({ nothing }, index) => results[index]?.value ?? nothing),
  );
  const reached = Object.fromEntries(
    results.map((result) => [
      result.id,
      result.broke === null ? { value: result.value, summary: result.summary } : null,
    ]),
  );
  return { value, summary: await askCheck(request, 'summaryOf', [value, reached], wordsSchema) };
}

/** Otherwise a broken rule, or any junk, would be lifted above a plain solution. */
function requireNothingAtZero({ combine, trials }: Plan, scale: Scale): void {
  const value = combined(
    combine,
    trials.map(({ nothing }) => nothing),
  );
  if (betterOf(scale, value, scale.plain) === scale.plain) return;
  throw new Error(
    `The task's check broke: failing every trial would count as ${value}, which beats the plain ${scale.plain}. Give each trial a \`nothing\` that is no better than plain.`,
  );
}

async function examine(request: FrontierRequest): Promise<Examined> {
  const { seed, budget, scale } = request;
  const plan = await askCheck(request, 'planOf', [], planSchema);
  requireNothingAtZero(plan, scale);
  let page = prepare(request);
  const canBeReplayed = typeof page !== 'string';
  const results: TrialResult[] = [];
  const replay: FrontierTrials = { scorer: FRONTIER_SCORER, seed, budget, trials: [] };
  for (const trial of plan.trials) {
    const run: Run = typeof page === 'string' ? { broke: page, work: null } : await runTrial(page, trial);
    // The watchdog's wait is long, and is spent on a page only once.
    if ('broke' in run && run.broke === FAULTS.endless_loop) page = AFTER_HANG;
    results.push(await judge(request, trial, run));
    const { nothing: _, ...calls } = trial;
    replay.trials.push({ ...calls, digest: 'states' in run ? digestOf(run.states) : null });
  }

  const checks = results.map(trialCheck);
  const evidence: Examined['evidence'] = canBeReplayed ? { [TRIALS_FILE]: canonicalJson(replay) } : {};
  if (request.picture ?? true) {
    const { check, picture } =
      typeof page === 'string' ? { check: pictureCheck(false, page) } : await examinePicture(page);
    checks.push(check);
    if (picture) evidence.thumbnail = thumbnail(picture);
  }
  const { value, summary } = await sumUp(request, plan, results);
  const index = indexOn(scale, value);
  const [points, max] = [sum(checks.map((check) => check.points)), sum(checks.map((check) => check.max))];
  const { unit, plain, best, logarithmic } = scale;
  const measure: ScoredFrontier = {
    state: 'scored',
    scorer: FRONTIER_SCORER,
    points,
    max,
    passed: points === max && index > 0,
    checks,
    value,
    index,
    summary,
    details: { seed, budget, scale: { unit, plain, best, logarithmic }, trials: results },
  };
  return { measure, evidence };
}

/** The frontier score of one artifact. Only a failing store throws; whatever else breaks gives `check_failed`. */
export async function measureFrontier(
  request: FrontierRequest,
): Promise<{ measure: FrontierMeasure; files: Record<string, Hash> }> {
  const { measure, evidence } = await examine(request).catch(
    (error: unknown): Examined => ({
      measure: { state: 'check_failed', why: messageOf(error).slice(0, 500) },
      evidence: {},
    }),
  );
  const files: Record<string, Hash> = {};
  for (const [name, content] of Object.entries(evidence)) files[name] = await request.store.putBlob(content);
  return { measure, files };
}
