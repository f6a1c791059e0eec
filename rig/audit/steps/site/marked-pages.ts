import type { Holdings } from '../../../../server/holdings/holdings.js';
import { isAddedAfter } from '../../../boards/additions.js';
import { isSentence, type Marked } from '../../../boards/mark.js';
import { type Differences, NUMBERS, quoted } from './differences.js';
import { asShown, type ShownPage, type ShownSubject } from './read-page.js';
import { kindOf, subjectsOf } from './subjects.js';

function reads(name: string, shown: string, due: string): boolean {
  return isSentence(name) ? String(shown.match(NUMBERS)) === String(due.match(NUMBERS)) : shown === asShown(due);
}

function compareFigures(
  { subject, figures }: ShownSubject,
  due: Marked,
  release: string,
  differences: Differences,
): void {
  for (const { name, text, isExtended } of figures) {
    const expected = due.figures.get(name);
    if (expected === undefined)
      differences.unknown(`${subject} has a figure ${quoted(name)} that the records do not give.`);
    else if (!reads(name, text, expected)) {
      differences.wrong(`${name} of ${subject} reads ${quoted(text)} where the records give ${quoted(expected)}.`);
    } else if (isExtended) differences.wrong(`${name} of ${subject} runs on into digits that are not marked.`);
  }
  for (const [name, text] of due.figures) {
    if (figures.some((figure) => figure.name === name) || isAddedAfter(release, name)) continue;
    differences.wrong(`${name} of ${subject}, which is ${quoted(text)}, is missing, hidden or not marked.`);
  }
}

/** A row that is dropped, added or moved misleads as a changed one does. */
function compareRows(shown: ShownSubject[], required: Marked[], differences: Differences): void {
  for (const kind of new Set(required.map(({ subject }) => kindOf(subject)))) {
    const [given = [], due = []] = [shown, required].map((list) => [
      ...new Set(list.map(({ subject }) => subject).filter((subject) => kindOf(subject) === kind)),
    ]);
    const at = (given.length > due.length ? given : due).findIndex((_, index) => given[index] !== due[index]);
    if (at >= 0)
      differences.wrong(`It shows ${given[at] ?? 'nothing marked'} where the records give ${due[at] ?? 'no more'}.`);
  }
}

/** Checks the text that a reader sees against the records, whatever the page around it looks like. */
export async function compareMarks(
  holdings: Holdings,
  page: ShownPage,
  required: Marked[],
  release: string,
  differences: Differences,
): Promise<void> {
  compareRows(page.subjects, required, differences);
  for (const shown of page.subjects) {
    const [kind = '', scope = ''] = shown.subject.split('/');
    const subjects = await subjectsOf(holdings, kind, scope);
    const due = subjects?.get(shown.subject);
    if (due) compareFigures(shown, due, release, differences);
    else if (!shown.subject) differences.wrong('It has figures that stand in no marked subject.');
    else {
      // A later release may warn of more.
      const report = subjects && kind !== 'warning' ? differences.wrong : differences.unknown;
      report(`It shows ${quoted(shown.subject)}, which the records do not give.`);
    }
  }
}
