import { TICK } from './driver.js';
import { seedRandomness } from './random.js';
import { VirtualTime } from './time.js';
import { VirtualTimers } from './timers.js';

declare const seed: string;
declare const stream: number;

const post = postMessage.bind(globalThis) as (message: unknown) => void;
const realClose = close.bind(globalThis);
const time = new VirtualTime();
const timers = new VirtualTimers(time);

seedRandomness(seed, stream);
time.install();
timers.install();

addEventListener('message', async (event) => {
  const frameTime = event.data?.[TICK];
  if (!frameTime) return;
  event.stopImmediatePropagation();
  await timers.runFrame(frameTime);
  post({ [TICK]: 'done' });
});

globalThis.close = () => {
  post({ [TICK]: 'closed' });
  realClose();
};

post({ [TICK]: 'started' });
