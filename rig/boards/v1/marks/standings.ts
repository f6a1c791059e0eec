import { traitsOf } from '../../../kinds/kinds.js';
import type { Places } from '../../../report/ranking.js';
import { dollars, NO_VALUE, percent } from '../../../report/wording.js';
import type { Standing } from '../../board.js';
import { type Marked, marked, type Texts } from '../../mark.js';
import { count, forEachMeasure, indexFigure, levelTexts } from './formats.js';

export function placesText(places: Places | null): string {
  if (!places) return NO_VALUE;
  return places.best === places.worst ? String(places.best) : `${places.best}–${places.worst}`;
}

function rankTexts({ places, total, rows }: Standing): Texts {
  return {
    rank: placesText(places),
    'tasks-judged': !places && `${total.tasksJudged.length} of ${count(rows.length)}`,
    alike: places && places.worst > places.best && count(places.worst - places.best),
  };
}

/** A model's row in a table of standings. `scope` is a board's id, or what `runScope` gives. */
export function standing(scope: string, row: Standing): Marked {
  const { run, total, origin } = row;
  const { passed, judged, passRateBounds: bounds, cost, tokens } = total;
  const seat = run.plan.models.findIndex(({ id }) => id === total.model);
  return marked(['standing', scope, `${run.id}.${seat}`], {
    model: total.model,
    origin: origin !== 'measured' && origin,
    ...(!traitsOf(run.plan).endsInFinding && rankTexts(row)),
    ...levelTexts(total),
    passed: judged > 0 && `${count(passed)} of ${count(judged)}`,
    bounds:
      judged > 0 &&
      bounds &&
      (total.index ? indexFigure(total.index.ifCutOffsZero ?? 0) : `${percent(bounds.low)} to ${percent(bounds.high)}`),
    ...forEachMeasure(total.index === undefined ? Object.entries(total.measures) : [], ({ share, n }) => ({
      share: percent(share),
      n: share !== null && count(n),
    })),
    pending: total.pending > 0 && count(total.pending),
    unscored: total.unscored > 0 && count(total.unscored),
    'cut-off': count(total.invalid),
    errors: count(total.errors),
    cost: cost !== null && `${total.uncounted > 0 ? 'over ' : ''}${dollars(cost)}`,
    tokens: tokens.output !== null && count(tokens.output),
  });
}
