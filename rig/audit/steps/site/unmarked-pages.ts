import { FIRST_RELEASE, isAddedAfter } from '../../../boards/additions.js';
import type { Marked } from '../../../boards/mark.js';
import { type Differences, quoted } from './differences.js';
import { asShown, type ShownPage } from './read-page.js';
import { kindOf } from './subjects.js';

/** Where the first release wrote these kinds' figures, in the texts that figures/1 has kept. */
const IN_A_ROW = ['standing', 'result', 'run', 'check'];
const ANYWHERE = ['draw', 'evidence'];

/** Not as a part of a longer number. */
function holds(text: string, figure: string): boolean {
  for (let at = text.indexOf(figure); at >= 0; at = text.indexOf(figure, at + 1)) {
    if (!/\d/.test(text.charAt(at - 1) + text.charAt(at + figure.length))) return true;
  }
  return false;
}

/** With no marks, all that can be told is that each true figure is there. A false one may stand beside it. */
export function compareUnmarked(page: ShownPage, required: Marked[], differences: Differences): void {
  for (const { subject, figures } of required) {
    const kind = kindOf(subject);
    if (![...IN_A_ROW, ...ANYWHERE].includes(kind)) continue;
    // A run of one model on many tasks did not name the model in each row.
    const wasShown = (name: string): boolean =>
      !isAddedAfter(FIRST_RELEASE, name) && !(kind === 'result' && name === 'model' && figures.has('task'));
    const texts = [...figures].flatMap(([name, text]) => (wasShown(name) && asShown(text)) || []);
    const places = IN_A_ROW.includes(kind) ? page.rows : [page.text];
    if (places.some((place) => texts.every((text) => holds(place, text)))) continue;
    differences.wrong(`It does not show what the records give for ${subject}: ${quoted(texts.join(', '))}.`);
  }
}
