import type { JSX } from 'preact';
import { inRankOrder, standingsOf } from '../../../rig/report/ranking.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { Holdings } from '../../holdings/holdings.js';
import type { Origin } from '../components/labels.js';
import { counted } from '../figures.js';
import type { PlacedDraw } from '../lookup.js';
import { listed } from '../outcome.js';
import { ControlsLine } from '../run/controls-line.js';
import type { Board, Entry, Standing } from './boards.js';

const TASKS_NAMED = 4;

const ORIGIN_NOTES: Record<Origin, string> = {
  measured: '',
  imported: 'Made elsewhere, so their origin cannot be verified. ',
  sample: 'Written for keepbench and replayed. No model was asked. ',
};

export const boardPath = (board: Board): string => `/leaderboard/${board.id}`;

export function boardTitle({ run: { plan }, origin }: Board): string {
  const [only] = plan.tasks.length === 1 ? plan.tasks : [];
  const title = only?.title ?? plan.suite.title;
  return origin === 'measured' ? title : `${title} (${origin === 'sample' ? 'samples' : origin})`;
}

export function orderedEntries(holdings: Holdings, board: Board): Entry[] {
  return holdings.remember(`board ${board.id}`, () => inRankOrder(board.entries));
}

/** The standings of `count` rows from row `from`. */
export function boardStandings(holdings: Holdings, board: Board, from: number, count: number): Standing[] {
  const all = orderedEntries(holdings, board);
  return holdings.remember(`board ${board.id} ${from} ${count}`, () => standingsOf(all.slice(from, from + count), all));
}

/** The first draw of each leading model, whatever came of it, going round the tasks. Nothing is picked for its looks. */
export function firstDraws(entries: Entry[], count: number): PlacedDraw[] {
  const shown = entries.filter(({ run }) => isFramed(run.plan)).slice(0, count);
  const picks = Array.from({ length: shown.length > 0 ? count : 0 }, (_, turn) => {
    const [round, seat] = [Math.floor(turn / shown.length), turn % shown.length];
    const { run, total } = shown[seat] as Entry;
    const { tasks } = run.plan;
    const cell = run.cells.get(total.model)?.get(tasks[(round + seat) % tasks.length]?.id ?? '');
    const draw = cell?.[Math.floor(round / tasks.length)];
    return draw ? [{ run, draw }] : [];
  });
  return picks.flat();
}

export function BoardIntro({ board }: { board: Board }): JSX.Element {
  const { tasks } = board.run.plan;
  const { basis } = board.run.report;
  const names =
    tasks.length <= TASKS_NAMED && tasks.length > 1 ? ` (${tasks.map(({ title }) => title).join('; ')})` : '';
  return (
    <>
      {ORIGIN_NOTES[board.origin]}
      {counted(board.entries.length, 'model')} on {counted(tasks.length, 'task')}
      {names}
      {basis.length > 0 && `, judged on ${listed(basis)}`}. <ControlsLine run={board.run} />
    </>
  );
}
