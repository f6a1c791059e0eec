import type { Scale } from '../../../kinds/simulation/frontier/scale.js';
import type { Hash } from '../../../records/hash.js';
import type { IndexedMeasure } from '../../../records/score.js';
import type { Holder } from '../../board.js';
import { type Marked, marked, type Texts } from '../../mark.js';
import { count, indexFigure, valueText } from './formats.js';

function endTexts(scale: Scale): Texts {
  return { plain: valueText(scale.plain, scale), best: valueText(scale.best, scale) };
}

/** What one draw reached, and where that stands. */
export function reach(draw: Hash, { summary, index, value }: IndexedMeasure, scale: Scale): Marked {
  return marked(['reach', draw], {
    summary,
    index: indexFigure(index),
    value: value !== null && valueText(value, scale),
    ...endTexts(scale),
  });
}

export function scaleEnds(task: Hash, scale: Scale): Marked {
  return marked(['scale', task], endTexts(scale));
}

export function holder(task: Hash, { model, origin, best, draws }: Holder): Marked {
  return marked(['holder', task, best.draw], {
    model,
    origin: origin !== 'measured' && origin,
    index: indexFigure(best.index),
    summary: best.summary,
    draws: count(draws),
  });
}
