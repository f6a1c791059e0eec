import { advanceAnimations, rewindAnimations } from './animations.js';
import type { Driver, Handover, Progress } from './driver.js';
import { seedRandomness } from './random.js';
import { watchPage } from './sightings.js';
import { timeOfFrame, VirtualTime } from './time.js';
import { VirtualTimers } from './timers.js';
import { UnseenFrames } from './webgl.js';
import { Workers } from './workers.js';

declare const scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> };

const SLICE_MS = 500;
// After most frames we go on ahead of the browser's other work, or it would paint pictures that nobody sees.
// That work, such as announcing a decoded image, gets its turn after the first frames and then now and again.
const EARLY_FRAMES = 3;
const CATCH_UP_EVERY = 30;

export interface ClockParts {
  workers?: Workers;
  /** Whether the page has work of its own in the browser's queue, which must not wait for the next catching up. */
  queuesWork?(): boolean;
  beforeFrame?(): void;
  /** What happens between two frames when the browser is not catching up. By default the next is a new, urgent task. */
  betweenFrames?(): Promise<void>;
}

/** Puts the page on the virtual clock. */
export function takeOverPage(
  handover: Handover,
  { workers = new Workers(), queuesWork, beforeFrame, betweenFrames }: ClockParts = {},
): Driver {
  const realNow = performance.now.bind(performance);
  const realFrame = requestAnimationFrame.bind(window);
  const postTask = scheduler.postTask.bind(scheduler);
  const RealPromise = Promise;
  const yieldTo = (priority: string): Promise<void> => postTask(() => {}, { priority });

  const time = new VirtualTime();
  const timers = new VirtualTimers(time);
  const unseenFrames = new UnseenFrames();
  const takeSightings = watchPage();
  // The one thing that a tab keeps from its last page.
  window.name = '';
  seedRandomness(handover.seed);
  time.install();
  timers.install();
  workers.install(handover);
  unseenFrames.install();
  Object.defineProperty(document.timeline, 'currentTime', { get: () => time.now });
  // Every message would cross to the rig, and some pages write thousands a frame.
  for (const name of Object.keys(console)) Object.assign(console, { [name]: () => {} });

  let frame = 0;
  const progress = (): Progress => ({ frame, looping: timers.waiting || workers.any, sightings: takeSightings() });

  return {
    async settle() {
      await new RealPromise(realFrame);
      await yieldTo('user-visible');
      rewindAnimations();
      return progress();
    },
    async stepTo(target, unseen = false) {
      const pauseAt = realNow() + SLICE_MS;
      while (frame < target && realNow() < pauseAt) {
        frame++;
        beforeFrame?.();
        unseenFrames.begin(frame, unseen || frame < target);
        await timers.runFrame(timeOfFrame(frame));
        if (workers.any) await workers.runFrame(timeOfFrame(frame));
        advanceAnimations();
        const catchUp = frame <= EARLY_FRAMES || frame % CATCH_UP_EVERY === 0 || queuesWork?.();
        if (catchUp) await yieldTo('user-visible');
        else await (betweenFrames?.() ?? yieldTo('user-blocking'));
      }
      return progress();
    },
  };
}
