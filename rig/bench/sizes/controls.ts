import { startChatServer } from '../../samples/chat-server.js';
import { median } from '../../stats/tally.js';
import { tempFolder } from '../../testing/folders.js';
import { firstRelease, launch, PRESENT } from './contenders.js';
import type { Measurement, Row } from './row.js';

const GOAL_SECONDS = 2;
const TURNS = 3;

let onRequest = (): void => {};

/** Seconds from starting the command to its first request, which is never answered. */
async function untilFirstRequest(args: string[], folder: string): Promise<{ seconds: number; run: string }> {
  const asked = new Promise<number>((resolve) => {
    onRequest = () => resolve(performance.now());
  });
  const started = performance.now();
  const { child, finished } = launch(args, { folder });
  const askedAt = await Promise.race([asked, finished.then(() => null)]);
  child.kill('SIGKILL');
  const { stderr } = await finished;
  if (askedAt === null || /code only/.test(stderr)) throw new Error(`No request after all controls:\n${stderr}`);
  return { seconds: (askedAt - started) / 1000, run: /Planned run (\w+)/.exec(stderr)?.[1] ?? '' };
}

async function medianTime(turns: number, time: () => Promise<{ seconds: number }>): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < turns; turn++) times.push((await time()).seconds);
  return median(times) ?? Number.NaN;
}

export const measure: Measurement = async (quick) => {
  const endpoint = await startChatServer(() => new Promise(() => onRequest()));
  const model = ['--model', 'openai/sample', '--base-url', endpoint.baseUrl, '--draws', '1'];
  const run = ['run', 'simulations', ...model, ...(quick ? ['--task', 'groundwater'] : [])];
  const row = (work: string, before: number, now: number, hasGoal: boolean): Row => ({
    work: `Controls of ${quick ? 'one task' : 'twelve tasks'}, to the first request: ${work}`,
    firstRelease: `${before.toFixed(1)} s`,
    present: `${now.toFixed(2)} s`,
    goal: hasGoal ? `under ${GOAL_SECONDS} s` : 'no slower',
    reached: now < (hasGoal ? GOAL_SECONDS : before),
  });
  try {
    const [old, oldHome, home] = [firstRelease(), tempFolder(), tempFolder()];
    // The first release remembers nothing, so its first run is also its second.
    const oldRun = await untilFirstRequest([old, ...run], oldHome);
    const oldResume = await untilFirstRequest([old, 'resume', oldRun.run], oldHome);
    const first = await untilFirstRequest([PRESENT, ...run], home);
    const again = await medianTime(TURNS, () => untilFirstRequest([PRESENT, ...run, '--store', tempFolder()], home));
    const resumed = await medianTime(TURNS, () => untilFirstRequest([PRESENT, 'resume', first.run], home));
    return [
      row('the first time', oldRun.seconds, first.seconds, false),
      row('again, in a new store', oldRun.seconds, again, true),
      row('on resume', oldResume.seconds, resumed, true),
    ];
  } finally {
    await endpoint.close();
  }
};
