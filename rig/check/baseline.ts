import { CHOICE_QUESTIONS } from '../kinds/competence/choices.js';
import { GENERATOR_NAMES } from '../kinds/competence/generators/generators.js';
import type { Hash } from '../records/hash.js';
import { slotAt } from '../records/plan.js';
import { loadConnections } from '../run/connections.js';
import type { RunOutcome } from '../run/job.js';
import type { RunModel } from '../run/plan.js';
import { type ResumeOptions, resumeRun } from '../run/run.js';
import { listRuns } from '../store/runs.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { concludeRun } from './conclude.js';
import type { Observations } from './decide/observations.js';
import { chooseLevels, nextPilotRound, type PilotTally } from './decide/pilot.js';
import { type Design, designOf, type Size } from './design.js';
import { isTooIncomplete } from './finding-content.js';
import { asBaseline, type Baseline } from './findings.js';
import { freshStart, RULES } from './rules.js';
import { DEFAULTS, PILOT_ROUNDS } from './sizes.js';
import { nothingToAsk, startStage, unfinished, withAttempts } from './stage.js';

export interface BaselineRequest extends Partial<Size> {
  model: RunModel;
  pilotItems?: number;
}

/** Each round of the pilot is a run of its own, since a plan is fixed before its first request. */
async function nextDesign(
  rules: string,
  pilot: Hash[],
  tallies: PilotTally[],
  eachKind: number,
  baselineSize: Size,
): Promise<Design> {
  const start = await freshStart(rules);
  if (pilot.length === PILOT_ROUNDS) {
    return {
      stage: 'baseline',
      ...start,
      strata: chooseLevels(GENERATOR_NAMES, tallies),
      ...baselineSize,
      pilot,
    };
  }
  const strata = nextPilotRound(GENERATOR_NAMES, tallies, eachKind);
  return { stage: 'pilot', ...start, strata, items: strata.length, choices: 0, pilot, baselineSize };
}

async function readStage(store: Store, run: Hash): Promise<{ design: Design; seen: Observations }> {
  const plan = await store.getRecord(run, 'plan');
  const design = designOf(plan);
  if (!design) throw new Error(`Run ${run} is no part of a baseline.`);
  const { observe } = await RULES.load(design.rules);
  return { design, seen: await observe(store, plan, design, readSlots(store, run)) };
}

function announce(design: Design, { onEvent }: ResumeOptions): void {
  const choices = design.choices * Object.keys(CHOICE_QUESTIONS).length;
  const message =
    design.stage === 'pilot'
      ? `Pilot, round ${design.pilot.length + 1} of ${PILOT_ROUNDS}: ${design.items} items.`
      : `Baseline: ${design.items} items and ${choices} open choices.`;
  onEvent?.({ type: 'notice', message });
}

/** Goes from a stage that has just been filled to the recorded baseline. */
async function carryOn(store: Store, outcome: RunOutcome, model: RunModel, options: ResumeOptions): Promise<Baseline> {
  const { design, seen } = await readStage(store, outcome.run);
  const stopped = !outcome.finished && (outcome.halts.length > 0 || design.items === 0);
  if (stopped || options.stop?.aborted || isTooIncomplete(seen)) throw unfinished('baseline', outcome, options);
  if (design.stage !== 'pilot') {
    const baseline = asBaseline((await concludeRun(store, outcome.run)) ?? undefined);
    if (!baseline) throw unfinished('baseline', outcome, options);
    return baseline;
  }
  const earlier = await Promise.all(design.pilot.map((run) => readStage(store, run)));
  const tallies = [...earlier.flatMap((stage) => stage.seen.tallies), ...seen.tallies];
  const next = await nextDesign(
    design.rules,
    [...design.pilot, outcome.run],
    tallies,
    design.items / GENERATOR_NAMES.length,
    design.baselineSize,
  );
  announce(next, options);
  return carryOn(store, await startStage(store, next, model, options), model, options);
}

/** Finds the levels at which the model sometimes fails, and measures it there. With 0 items it asks only open choices. */
export async function recordBaseline(
  store: Store,
  request: BaselineRequest,
  options: ResumeOptions = {},
): Promise<Baseline> {
  const { model, items = DEFAULTS.baseline.items, choices = DEFAULTS.baseline.choices } = request;
  const eachKind = Math.ceil((request.pilotItems ?? DEFAULTS.pilotItems) / PILOT_ROUNDS / GENERATOR_NAMES.length);
  if (items + choices === 0) throw nothingToAsk();
  const design: Design =
    items > 0
      ? await nextDesign(RULES.newest, [], [], eachKind, { items, choices })
      : { stage: 'baseline', ...(await freshStart()), strata: [], items, choices, pilot: [] };
  announce(design, options);
  return carryOn(store, await startStage(store, design, model, options), model, options);
}

/** The last stage that followed from `run`, so that naming an early round never pays for the later ones again. */
async function latestStage(store: Store, run: Hash): Promise<Hash> {
  const followers = (await listRuns(store)).flatMap((later) => {
    const design = designOf(later.plan);
    return design && design.stage !== 'check' && design.pilot.includes(run)
      ? [{ run: later.run, depth: design.pilot.length }]
      : [];
  });
  return followers.sort((a, b) => b.depth - a.depth)[0]?.run ?? run;
}

/** Finishes an interrupted baseline, given any of its runs. */
export async function resumeBaseline(store: Store, given: Hash, options: ResumeOptions = {}): Promise<Baseline> {
  const run = await latestStage(store, given);
  const { id, provider, name, settings, keyEnv, price, endpoint } = slotAt(await store.getRecord(run, 'plan'), 0).model;
  const connection = (await loadConnections(store, run)).models[id];
  const model: RunModel = {
    ...connection,
    baseUrl: options.baseUrl ?? connection?.baseUrl,
    model: `${provider}/${name}`,
    label: id,
    settings,
    keyEnv,
    price,
    sample: endpoint === 'sample',
  };
  return carryOn(store, await resumeRun(store, run, withAttempts(options)), model, options);
}
