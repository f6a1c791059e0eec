import { digestOf } from '../digest.js';
import type { Handover } from '../meter/handover.js';
import type { Hook } from '../meter/inside/hook.js';
import { uncharged } from '../meter/inside/install.js';
import { floor, min } from '../meter/inside/natives.js';
import { startTrial, type Trial } from '../meter/inside/trial.js';
import type { Badge } from './badge.js';
import { dueTimes } from './pace.js';
import type { ReplayedTrial } from './programme.js';

const realNow = performance.now.bind(performance);
const realFrame = requestAnimationFrame.bind(window);

/** A page that computes for longer than it simulates is slowed down, so that it is still drawn this often. */
const SLICE_MS = 40;
/** A longer wait for a frame means that the tab was hidden, and is not made up for. */
const LONGEST_WAIT_MS = 1000;

/** Waits until what has been drawn is on the screen, as the next call may block for seconds. */
export function afterPainting(then: () => void): void {
  realFrame(() => realFrame(then));
}

export interface Showing {
  hook: Hook;
  handover: Handover;
  replayed: ReplayedTrial;
  badge: Badge;
  draw(): void;
}

function isAsScored(trial: Trial, { digest }: ReplayedTrial): boolean {
  return trial.account.broke === null && uncharged(() => digestOf(trial.states())) === digest;
}

/** Drawing may be what led the page astray, so the trial is run once more without it. */
function showEndOnly({ hook, handover, replayed, badge, draw }: Showing): void {
  const trial = startTrial(hook, replayed.instructions, handover.units, handover.seed);
  while (trial.callsLeft() > 0) trial.advance();
  draw();
  if (isAsScored(trial, replayed)) badge('same', 'drawing disturbs this page, so this is only the end, as scored');
  else badge('different', 'the states here were not the scored ones');
}

function finish(trial: Trial, showing: Showing): void {
  const { replayed, badge } = showing;
  const { broke } = trial.account;
  if (replayed.digest === null) {
    const rule = uncharged(() => broke?.split('\n')[0]);
    badge('broke', rule ? `stopped. ${rule}` : 'it broke a rule when it was scored');
  } else if (isAsScored(trial, replayed)) {
    badge('same', 'these were the scored states');
  } else {
    badge('playing', 'that was not as scored; running it again without drawing');
    afterPainting(() => showEndOnly(showing));
  }
}

/** Makes the trial's calls at a pace that can be watched, drawing between them. */
export function play(showing: Showing): void {
  const { hook, handover, replayed, badge, draw } = showing;
  const { steps } = replayed.instructions;
  const due = uncharged(() => dueTimes(steps));
  const trial = startTrial(hook, replayed.instructions, handover.units, handover.seed);
  const stepsMade = (): number => steps.length - trial.callsLeft();
  trial.advance();
  let seconds = 0;
  let last = realNow();

  function showFrame(): void {
    const start = realNow();
    seconds += min(start - last, LONGEST_WAIT_MS) / 1000;
    const isDue = (): boolean => trial.callsLeft() > 0 && (due[stepsMade()] ?? 0) <= seconds;
    while (isDue() && realNow() - start < SLICE_MS) trial.advance();
    draw();
    last = realNow();
    seconds += min(last - start, SLICE_MS) / 1000;
    if (trial.callsLeft() === 0) {
      finish(trial, showing);
      return;
    }
    const share = stepsMade() / steps.length;
    badge('playing', `${floor(100 * share)}%`, share);
    realFrame(showFrame);
  }
  showFrame();
}
