import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import type { FillOptions, RunOutcome } from '../run/job.js';
import type { RunModel } from '../run/plan.js';
import { type ResumeOptions, resumeRun } from '../run/run.js';
import type { Store } from '../store/store.js';
import { concludeRun } from './conclude.js';
import type { Design, Size } from './design.js';
import { asVerdict, type Baseline, type EndpointVerdict, hasCompetenceData } from './findings.js';
import { freshStart } from './rules.js';
import { DEFAULTS } from './sizes.js';
import { nothingToAsk, startStage, unfinished, withAttempts } from './stage.js';

export interface CheckRequest extends Partial<Size> {
  model: RunModel;
  baseline: Baseline;
}

export interface CheckOutcome {
  check: EndpointVerdict;
  /** Why requests stopped early, if they did. */
  halts: KeepbenchError[];
}

/** The endpoint is asked as the baseline was. Extra body fields belong to one protocol, and do not cross to another. */
function withSettingsOf({ model: official }: Baseline, model: RunModel): RunModel {
  const { maxTokens } = official.settings;
  if ((model.settings?.maxTokens ?? maxTokens) !== maxTokens) {
    throw new KeepbenchError(
      'usage',
      `The baseline gave each item ${maxTokens} tokens, and a cut-off counts as wrong, so the check must give the same.`,
      'Leave out --max-tokens, or record a baseline with the limit that you want.',
    );
  }
  const body = model.model.startsWith(`${official.provider}/`) ? official.settings.body : undefined;
  return { ...model, settings: { ...official.settings, body, ...model.settings } };
}

async function conclude(store: Store, outcome: RunOutcome, options: FillOptions): Promise<CheckOutcome> {
  // A check that we stopped ourselves says nothing of the endpoint, not even "inconclusive".
  const weStopped = options.stop?.aborted || outcome.halts.some(({ code }) => code === 'over_budget');
  const check = weStopped && !outcome.finished ? null : asVerdict((await concludeRun(store, outcome.run)) ?? undefined);
  if (!check) throw unfinished('check', outcome, options);
  return { check, halts: outcome.halts };
}

/** Asks an endpoint fresh items at the baseline's levels, and records the verdict. With 0 items it tests identity alone. */
export async function checkEndpoint(
  store: Store,
  request: CheckRequest,
  options: FillOptions = {},
): Promise<CheckOutcome> {
  const { baseline, items = DEFAULTS.check.items, choices = DEFAULTS.check.choices } = request;
  const design: Design = {
    stage: 'check',
    // Its baseline's items and rules, or the two could not be compared.
    ...(await freshStart(baseline.rules)),
    strata: baseline.tallies
      .filter(({ answered }) => answered > 0)
      .map(({ generator, level }) => ({ generator, level })),
    items: hasCompetenceData(baseline) ? items : 0,
    choices: baseline.choices.length > 0 ? choices : 0,
    baseline: baseline.record,
  };
  if (design.items + design.choices === 0) throw nothingToAsk();
  return conclude(store, await startStage(store, design, withSettingsOf(baseline, request.model), options), options);
}

export async function resumeCheck(store: Store, run: Hash, options: ResumeOptions = {}): Promise<CheckOutcome> {
  return conclude(store, await resumeRun(store, run, withAttempts(options)), options);
}
