import { median } from '../../stats/tally.js';
import { tempFolder } from '../../testing/folders.js';
import { firstRelease, launch, PRESENT, timed } from './contenders.js';
import { startInstantEndpoint } from './instant-endpoint.js';
import type { Measurement } from './row.js';

const GOAL = 3;
const AT_ONCE = '16';

async function keepbenchRun(program: string, baseUrl: string, draws: number): Promise<number> {
  const what = ['run', 'simulations', '--task', 'groundwater', '--draws', `${draws}`, '--no-browser'];
  const timing = await timed(program, [
    ...what,
    '--model',
    'openai/instant',
    '--base-url',
    baseUrl,
    '--concurrency',
    AT_ONCE,
  ]);
  if (!timing.stdout.includes(`${draws} of ${draws} passed`)) throw new Error(`Not all passed:\n${timing.stdout}`);
  return timing.seconds;
}

/** The peer has its quickest flags. It stores its results too, and checks each answer with a word search. */
async function peerRun(program: string, baseUrl: string, draws: number): Promise<number> {
  const config = {
    prompts: ['Write a groundwater simulation.'],
    providers: [{ id: 'openai:chat:instant', config: { apiBaseUrl: baseUrl, apiKey: 'none' } }],
    tests: [{ assert: [{ type: 'icontains-all', value: ['buoyancy', 'drag', 'groundwater'] }] }],
  };
  const env = {
    // The peer reports that its telemetry is off. This proxy refuses it, so nothing leaves the machine.
    HTTPS_PROXY: new URL(baseUrl).origin,
    https_proxy: new URL(baseUrl).origin,
    NO_PROXY: '127.0.0.1',
    no_proxy: '127.0.0.1',
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
    PROMPTFOO_DISABLE_SHARING: '1',
    PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  };
  const args = ['eval', '-c', 'config.json', '--repeat', `${draws}`, '-j', AT_ONCE, '--no-cache', '--no-table'];
  const folder = tempFolder({ 'config.json': JSON.stringify(config) });
  const started = performance.now();
  const { status, stdout, stderr } = await launch([program, ...args], { folder, env }).finished;
  // On a busy machine it may crash in closing its log, with all of its work done.
  const isDone = status === 0 || (stdout.includes('Eval complete') && stderr.includes('write after end'));
  if (!isDone) throw new Error(`${program} exited ${status}:\n${stderr}${stdout.slice(-2000)}`);
  return (performance.now() - started) / 1000;
}

/** Both releases beside promptfoo, on one instant endpoint. PROMPTFOO names its command, installed elsewhere. */
export const measure: Measurement = async (quick) => {
  const [draws, turns] = quick ? [60, 1] : [1000, 3];
  const peer = process.env.PROMPTFOO;
  let requests = 0;
  const endpoint = await startInstantEndpoint(() => requests++);
  const contenders = [firstRelease(), PRESENT, ...(peer ? [peer] : [])].map((program) => ({
    run: () => (program === peer ? peerRun : keepbenchRun)(program, endpoint.baseUrl, draws),
    times: [] as number[],
  }));
  try {
    for (let turn = 0; turn < turns; turn++) {
      for (const { run, times } of contenders) {
        requests = 0;
        times.push(await run());
        if (requests !== draws) throw new Error(`${requests} requests came for ${draws} draws.`);
      }
    }
  } finally {
    await endpoint.close();
  }
  const [before = 0, now = 0, theirs] = contenders.map(({ times }) => median(times) ?? Number.NaN);
  const figure = (seconds: number): string =>
    `${seconds.toFixed(2)} s${theirs ? `, ${(theirs / seconds).toFixed(1)}× faster` : ''}`;
  const beside = theirs ? `beside promptfoo's ${theirs.toFixed(1)} s` : 'with no peer (set PROMPTFOO to its command)';
  return [
    {
      work: `${draws.toLocaleString('en')} draws, code only, ${beside}`,
      firstRelease: figure(before),
      present: figure(now),
      goal: `${GOAL}× faster`,
      reached: theirs !== undefined && theirs / now >= GOAL,
    },
  ];
};
