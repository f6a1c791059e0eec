import type { Handover, Instructions } from '../handover.js';
import { RULES } from '../rules.js';
import { stopAnimations } from './animations.js';
import { type Account, spentBy } from './counter.js';
import { installMeter } from './install.js';
import { leaveAlone } from './left-alone.js';
import { loadPage } from './load-page.js';
import { parseJson, toJson } from './natives.js';
import { type Operations, operations } from './operations.js';
import { firstError } from './page-errors.js';
import { startTrial } from './trial.js';

// Provided by the script that wraps this bundle; see metered-page.ts.
declare const handover: Handover;
declare function expose(parts: { operations: Operations; driver: Driver }): void;

// Answers are text, fetched by a call of their own. An object or a promise would pass through the page's prototypes.
let answer = 'null';
let runFrames: ReturnType<typeof leaveAlone> | null = null;

function answerProgress(advanced: boolean, broke: string | null): void {
  answer = `{"advanced":${advanced},"broke":${toJson(broke)},"error":${toJson(firstError())}}`;
}

function workOf(account: Account): number | null {
  // The first depends on the compiler, and the second may also be noticed from outside, where there is no count.
  if (account.broke === RULES.stack || account.broke === RULES.navigation) return null;
  return account.broke === RULES.budget ? account.limit : spentBy(account);
}

const driver = {
  answer: (): string => answer,

  runTrial(instructionsJson: string): void {
    const instructions = parseJson(instructionsJson) as Instructions;
    loadPage(handover, (loaded) => {
      if (typeof loaded === 'string') {
        answer = `{"broke":${toJson(loaded)},"work":null}`;
        return;
      }
      const trial = startTrial(loaded, instructions, handover.units, handover.seed);
      while (trial.callsLeft() > 0) trial.advance();
      const { broke } = trial.account;
      const work = workOf(trial.account);
      const outcome = broke === null ? `"states":${toJson(trial.states())}` : `"broke":${toJson(broke)}`;
      answer = `{${outcome},"work":${work}}`;
    });
  },

  load(): void {
    loadPage(handover, (loaded, time) => {
      if (typeof loaded !== 'string') runFrames = leaveAlone(loaded, handover.units, time);
      answerProgress(false, typeof loaded === 'string' ? loaded : null);
    });
  },

  runFrames(frames: number): void {
    runFrames?.(frames, ({ advanced, broke }) => answerProgress(advanced, broke));
  },
};
export type Driver = typeof driver;

stopAnimations();
installMeter();
expose({ operations, driver });
