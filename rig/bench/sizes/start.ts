import { median } from '../../stats/tally.js';
import { tempFolder } from '../../testing/folders.js';
import { archiveOf } from '../site/archive.js';
import { serve } from '../site/serve.js';
import { firstRelease, PRESENT } from './contenders.js';
import type { Measurement, Row } from './row.js';

const GOAL_SECONDS = 2;
const TURNS = 3;

export const measure: Measurement = async (quick) => {
  const archive = await archiveOf(quick ? 2000 : 100_000);
  const home = tempFolder();
  const start = async (program: string, flags: string[]): Promise<number> => {
    const { seconds, stop } = await serve(program, archive, home, flags);
    await stop();
    return seconds;
  };
  const rows: Row[] = [];
  for (const flags of [['--public'], []]) {
    // The first release remembers nothing, so its first start is also its second.
    const before = await start(firstRelease(), flags);
    const first = await start(PRESENT, flags);
    const times: number[] = [];
    for (let turn = 0; turn < TURNS; turn++) times.push(await start(PRESENT, flags));
    const again = median(times) ?? Number.NaN;
    rows.push({
      work: `${['serve', ...flags].join(' ')} on ${archive.draws.toLocaleString('en-US')} draws, to its first three pages`,
      firstRelease: `${before.toFixed(1)} s`,
      present: `${again.toFixed(2)} s (${first.toFixed(1)} s the first time)`,
      goal: `${GOAL_SECONDS} s, once indexed`,
      reached: again <= GOAL_SECONDS,
    });
  }
  return rows;
};
