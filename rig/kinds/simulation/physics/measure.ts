import { canonicalJson } from '../../../records/canonical.js';
import { messageOf } from '../../../records/errors.js';
import type { Hash } from '../../../records/hash.js';
import type { Check, Measure } from '../../../records/score.js';
import type { Store } from '../../../store/store.js';
import type { Browser } from '../browser/browser.js';
import { BrowserFault } from '../browser/faults.js';
import { applyPassRule } from '../pass-rule.js';
import type { View } from '../view/view.js';
import { judge } from './judge.js';
import { HOOK_NAME, PHYSICS_SCORER } from './names.js';
import { observe } from './observe.js';
import { pictureCheck } from './picture.js';
import { type Plan, planSchema, readingsSchema, seedWords } from './plan.js';
import { callExaminer } from './remote.js';
import { type PhysicsSeries, SERIES_FILE } from './series.js';

export interface PhysicsRequest {
  browser: Browser;
  store: Store;
  /** Null when the answer holds no artifact. */
  view: View | null;
  /** The frozen check, from `bundlePhysicsCheck`. */
  check: string;
  seed: string;
  /** False for an import, whose prompt may never have mentioned the hook. */
  hookAsked: boolean;
}

interface Examined {
  measure: Measure;
  evidence: Record<string, Buffer | string>;
}

const NOT_ASKED: Examined = {
  measure: { state: 'not_applicable', why: 'The file was made elsewhere, and has no physics hook.' },
  evidence: {},
};

function scored(checks: Check[], seed: string): Measure {
  return applyPassRule({ scorer: PHYSICS_SCORER, checks, details: { seed } }, { share: 1, require: [] });
}

function brokenCheck(error: unknown): never {
  if (error instanceof BrowserFault) throw error;
  throw new Error(`The task's physics check broke: ${messageOf(error)}`);
}

function nothingEarned(plan: Plan, why: string): Check[] {
  const recordings = plan.trials.map(() => ({ rows: [], fault: why }));
  return [...judge(plan, recordings, []).checks, pictureCheck({ follows: false, why })];
}

async function examine(request: PhysicsRequest): Promise<Examined> {
  const { browser, check, seed, hookAsked } = request;
  const words = seedWords(seed);
  const plan = await browser
    .sandbox((box) => callExaminer(box, check, 'planOf', [words], planSchema))
    .catch(brokenCheck);
  const seen = await observe(browser, request.view, seed, plan);
  if ('nothing' in seen) {
    return seen.hasHook || hookAsked
      ? { measure: scored(nothingEarned(plan, seen.nothing), seed), evidence: {} }
      : NOT_ASKED;
  }

  const { recordings, picture } = seen;
  const readings = await browser
    .sandbox((box) => callExaminer(box, check, 'readingsOf', [words, recordings], readingsSchema))
    .catch(brokenCheck);
  const { checks, trials } = judge(plan, recordings, readings);
  const evidence: Examined['evidence'] = { [SERIES_FILE]: canonicalJson({ seed, trials } satisfies PhysicsSeries) };
  for (const [name, { png }] of Object.entries(picture.pictures)) evidence[`physics-picture-${name}.png`] = png;
  const hangsOnPicture = picture.follows === null && checks.every((each) => each.points === each.max);
  if (hangsOnPicture) return { measure: { state: 'check_failed', why: picture.why }, evidence };
  return { measure: scored([...checks, pictureCheck(picture)], seed), evidence };
}

/** The physics score of one artifact. Only a failing store throws; whatever else breaks gives `check_failed`. */
export async function measurePhysics(
  request: PhysicsRequest,
): Promise<{ measure: Measure; files: Record<string, Hash> }> {
  const cannotHaveHook = !request.view?.html.includes(HOOK_NAME);
  if (!request.hookAsked && cannotHaveHook) return { measure: NOT_ASKED.measure, files: {} };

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
