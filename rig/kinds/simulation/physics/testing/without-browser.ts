// Runs the scorer's own trials in Node, for speed. Only for this project's controls: nothing here is a sandbox.
import { type AnyCheck, planOf, readingsOf } from '../examiner.js';
import { type Hook, instructionsFor, record } from '../hook.js';
import { type Judged, judge } from '../judge.js';
import { type Plan, planSchema, type Recording, seedWords } from '../plan.js';

export function hookOf(script: string): Hook {
  return new Function(`${script.replace('window.simulation =', 'const simulation =')}; return simulation;`)();
}

export function planFor(check: AnyCheck, seed: string): Plan {
  return planSchema.parse(planOf(check, seedWords(seed)));
}

/** Every comparison of a physics score, without its picture check. */
export function judgeScript(check: AnyCheck, script: string, seed: string, plan = planFor(check, seed)): Judged {
  const hook = hookOf(script);
  const recordings = plan.trials.map((trial): Recording => record(hook, structuredClone(instructionsFor(trial))));
  return judge(plan, recordings, readingsOf(check, seedWords(seed), recordings));
}

export function failedChecks({ checks }: Pick<Judged, 'checks'>): string[] {
  return checks.filter((check) => check.points < check.max).map((check) => check.id);
}
