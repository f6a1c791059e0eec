import { existsSync, readFileSync } from 'node:fs';
import type { Counts } from '../../report/results.js';
import { addCounts } from '../../report/rows.js';
import { launch } from '../sizes/contenders.js';
import type { BenchArchive } from './archive.js';

export interface Served {
  archive: BenchArchive;
  siteUrl: string;
  artifactUrl: string;
  /** From starting the command until the leaderboard, a draw and the gallery have all answered. */
  seconds: number;
  /** Gives its peak memory, in millions of bytes, where the system tells it. */
  stop(): Promise<number>;
}

async function textAt(url: string): Promise<string> {
  const response = await fetch(url);
  if (response.status !== 200) throw new Error(`${url} gave ${response.status}.`);
  return response.text();
}

/** A server that is quick because it left runs out must not pass. */
async function checkTotals(siteUrl: string, archive: BenchArchive): Promise<void> {
  let [draws, passed] = [0, 0];
  for (let next: string | null = `${siteUrl}/api/runs.json`; next; ) {
    const page: { next: string | null; runs: { counts: Counts }[] } = JSON.parse(await textAt(next));
    const counts = addCounts(page.runs.map((run) => run.counts));
    [draws, passed] = [draws + counts.valid + counts.invalid, passed + counts.passed];
    next = page.next;
  }
  if (draws !== archive.draws || passed !== archive.passed) throw new Error(`It shows ${passed} of ${draws} passed.`);
}

/** `home` holds whatever the command remembers from one start to the next. */
export async function serve(program: string, archive: BenchArchive, home: string, flags: string[]): Promise<Served> {
  const args = ['serve', '--json', '--store', archive.store, '--port', '0', '--artifact-port', '0', ...flags];
  const started = performance.now();
  const { child, finished, printed } = launch([program, ...args], { folder: home });
  const stop = async (): Promise<number> => {
    const status = `/proc/${child.pid}/status`;
    const kilobytes = existsSync(status) ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1] : undefined;
    child.kill();
    await finished;
    return (Number(kilobytes) * 1024) / 1e6;
  };
  try {
    const { siteUrl, artifactUrl } = JSON.parse((await printed(/^\{.*\}$/m))[0]);
    for (const path of ['/', `/draws/${archive.sample.at(-1)}`, '/gallery']) await textAt(siteUrl + path);
    const seconds = (performance.now() - started) / 1000;
    await checkTotals(siteUrl, archive);
    return { archive, siteUrl, artifactUrl, seconds, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
