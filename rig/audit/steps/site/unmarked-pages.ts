import { FIRST_RELEASE, isAddedAfter } from '../../../boards/additions.js';
import type { Marked } from '../../../boards/mark.js';
import { type Differences, quoted } from './differences.js';
import { asShown, type ShownPage } from './read-page.js';
import { kindOf } from './subjects.js';

/** Where the first release wrote these kinds' figures, in the texts that figures/1 has kept. */
const IN_A_ROW = ['standing', 'result', 'run', 'check'];
const ANYWHERE = ['draw', 'evidence'];

/** Where a figure stands, and not as a part of a longer number; -1 if nowhere. */
function placeIn(text: string, figure: string): number {
  let at = text.indexOf(figure);
  while (at >= 0 && /\d/.test(text.charAt(at - 1) + text.charAt(at + figure.length))) at = text.indexOf(figure, at + 1);
  return at;
}

/** Each figure takes its text away, longest first, so that the end of an interval cannot pass for a rate. */
function holdsAll(text: string, figures: [name: string, text: string][]): boolean {
  let rest = text;
  return figures
    .toSorted(([, a], [, b]) => b.length - a.length)
    .every(([name, due]) => {
      const figure = asShown(due);
      // Nothing stood between a rank and its model, and a name may be a part of any word.
      if (['rank', 'model', 'task'].includes(name)) return text.includes(figure);
      const at = placeIn(rest, figure);
      if (at >= 0) rest = `${rest.slice(0, at)} ${rest.slice(at + figure.length)}`;
      return at >= 0;
    });
}

/** With no marks, all that can be told is that each true figure is there. A false one may stand beside it. */
export function compareUnmarked(page: ShownPage, required: Marked[], differences: Differences): void {
  for (const { subject, figures } of required) {
    const kind = kindOf(subject);
    if (![...IN_A_ROW, ...ANYWHERE].includes(kind)) continue;
    // A run of one model on many tasks did not name the model in each row.
    const wasShown = (name: string): boolean =>
      !isAddedAfter(FIRST_RELEASE, name) && !(kind === 'result' && name === 'model' && figures.has('task'));
    const due = [...figures].filter(([name, text]) => wasShown(name) && asShown(text));
    const places = IN_A_ROW.includes(kind) ? page.rows : [page.text];
    if (places.some((place) => holdsAll(place, due))) continue;
    differences.wrong(
      `It does not show what the records give for ${subject}: ${quoted(due.map(([, text]) => text).join(', '))}.`,
    );
  }
}
