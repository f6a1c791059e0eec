import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../package-files.js';
import { sha256 } from '../../records/hash.js';
import type { Measure } from '../../records/score.js';
import { startChatServer } from '../../samples/chat-server.js';
import { memoryBackend } from '../../store/memory.js';
import { DEFAULT_STORE, openStore } from '../../store/open.js';
import { readSlots } from '../../store/slots.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { firstRelease, PRESENT, timed } from './contenders.js';
import type { Measurement } from './row.js';

const SETS = ['first', 'second'];
const QUICK_TASKS = ['pendulum', 'heat-diffusion'];
const MEASURES = ['code', 'live', 'physics'] as const;
const GOAL = 4;

interface Sample {
  task: string;
  /** The hash of its task's prompt. */
  prompt: string;
  path: string;
  answer: string;
}

type Measures = Record<string, Measure | undefined>;

interface Job {
  seconds: number;
  /** From the first request to the end, which leaves out the start and the controls. */
  scoringSeconds: number;
  /** By the hash of the answer. */
  scores: Map<string, Measures>;
  folder: string;
  run: string;
}

async function samplesOf(tasks: string[]): Promise<Sample[]> {
  const suite = await loadSuite('simulations', new Store(memoryBackend()), tasks);
  return suite.tasks.flatMap(({ id, prompt }) =>
    SETS.map((set) => {
      const path = packagePath('rig', 'bench', 'answers', set, `${id}.md`);
      return { task: id, prompt, path, answer: readFileSync(path, 'utf8') };
    }),
  );
}

async function scoresIn(folder: string, run: string): Promise<Job['scores']> {
  const store = await openStore(join(folder, DEFAULT_STORE));
  const scores: Job['scores'] = new Map();
  for await (const { draw, score } of readSlots(store, run)) scores.set(draw.answer, score?.measures ?? {});
  store.close();
  return scores;
}

/** A whole `run` with nothing remembered, on an endpoint that gives each sample once, and at once. */
async function runOn(program: string, samples: Sample[]): Promise<Job> {
  const unsent = [...samples];
  let askedAt: number | undefined;
  const endpoint = await startChatServer(({ prompt }) => {
    askedAt ??= performance.now();
    const index = unsent.findIndex((sample) => sample.prompt === sha256(prompt));
    const [sample] = index < 0 ? [] : unsent.splice(index, 1);
    return sample ? { answer: sample.answer } : { status: 400, body: 'No sample is left for this prompt.' };
  });
  const tasks = [...new Set(samples.map(({ task }) => task))].flatMap((task) => ['--task', task]);
  const model = ['--model', 'openai/sample', '--base-url', endpoint.baseUrl, '--draws', `${SETS.length}`];
  try {
    const { seconds, folder, stdout } = await timed(program, ['run', 'simulations', ...tasks, ...model, '--json']);
    const scoringSeconds = (performance.now() - (askedAt ?? Number.NaN)) / 1000;
    const { run } = JSON.parse(stdout);
    const scores = await scoresIn(folder, run);
    const lacksScore = ({ answer }: Sample): boolean =>
      MEASURES.some((name) => scores.get(sha256(answer))?.[name]?.state !== 'scored');
    const unscored = samples.find(lacksScore);
    if (unscored) throw new Error(`${program} did not take all three scores of ${unscored.path}.`);
    return { seconds, scoringSeconds, scores, folder, run };
  } finally {
    await endpoint.close();
  }
}

function verdictOf(measure: Measure | undefined): string {
  if (measure?.state !== 'scored') return measure?.state ?? 'absent';
  return [measure.passed ? 'passed' : 'failed', ...measure.checks.map(({ id, points }) => `${id}=${points}`)].join(' ');
}

/** `code/2` credits what `code/1` missed, so the code scores are compared under the version that both releases have. */
async function underFirstCodeScore({ folder, run }: Job): Promise<Job['scores']> {
  await timed(PRESENT, ['rescore', run, '--scorer', 'code/1', '--no-browser'], { folder });
  return scoresIn(folder, run);
}

async function scoredAlone(program: string, { path, task }: Sample): Promise<Measures> {
  return JSON.parse((await timed(program, ['score', path, '--task', task, '--json'])).stdout).files[0];
}

async function countSame(name: string, samples: Sample[], ...jobs: Job['scores'][]): Promise<number> {
  let same = 0;
  for (const sample of samples) {
    let verdicts = jobs.map((scores) => verdictOf(scores.get(sha256(sample.answer))?.[name]));
    if (verdicts[0] !== verdicts[1] && name !== 'code') {
      // Each draw has a seed of its own, where `score` gives a file the same one in both releases.
      const alone = [await scoredAlone(firstRelease(), sample), await scoredAlone(PRESENT, sample)];
      verdicts = alone.map((measures) => verdictOf(measures[name]));
    }
    if (verdicts[0] === verdicts[1]) same++;
    else console.error(`${sample.path}, ${name}: ${verdicts.join(', and now ')}`);
  }
  return same;
}

export const measure: Measurement = async (quick) => {
  const samples = await samplesOf(quick ? QUICK_TASKS : []);
  const count = samples.length;
  const before = await runOn(firstRelease(), samples);
  const now = await runOn(PRESENT, samples);
  const code = await countSame('code', samples, before.scores, await underFirstCodeScore(now));
  const live = await countSame('live', samples, before.scores, now.scores);
  const physics = await countSame('physics', samples, before.scores, now.scores);
  const [ratio, wholeRatio] = [before.scoringSeconds / now.scoringSeconds, before.seconds / now.seconds];
  return [
    {
      work: `All three scores on ${count} model-written pages, a draw, after the controls`,
      firstRelease: `${(before.scoringSeconds / count).toFixed(2)} s`,
      present: `${(now.scoringSeconds / count).toFixed(2)} s, ${ratio.toFixed(1)}× faster`,
      goal: `${GOAL}× faster`,
      reached: ratio >= GOAL,
    },
    {
      work: 'Its scores that are the same, check by check',
      firstRelease: '',
      present: `code/1 ${code}, live ${live}, physics ${physics}`,
      goal: `${count} of each`,
      reached: Math.min(code, live, physics) === count,
    },
    {
      work: 'Its whole run, with controls that are not yet remembered',
      firstRelease: `${before.seconds.toFixed(0)} s`,
      present: `${now.seconds.toFixed(0)} s, ${wholeRatio.toFixed(1)}× faster`,
      goal: 'faster',
      reached: wholeRatio > 1,
    },
  ];
};
