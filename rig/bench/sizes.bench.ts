import { textTable } from '../report/table.js';
import { FIRST_RELEASE } from './sizes/contenders.js';
import type { Measurement } from './sizes/row.js';

// The real jobs at their real sizes, beside the first release. Names of rows choose among them.
const NAMES = ['scoring', 'controls', 'streams', 'peer', 'start', 'requests', 'export'];
const quick = process.argv.includes('--quick');
const wanted = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
const unknown = wanted.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`There is no row "${unknown}". Choose from ${NAMES.join(', ')}.`);

const table = [['work', FIRST_RELEASE, 'now', 'goal', 'reached']];
try {
  for (const name of wanted.length > 0 ? wanted : NAMES) {
    const { measure }: { measure: Measurement } = await import(`./sizes/${name}.js`);
    for (const { work, firstRelease, present, goal, reached } of await measure(quick)) {
      table.push([work, firstRelease, present, goal, quick ? 'too small to say' : reached ? 'yes' : 'no']);
      console.error(table.at(-1)?.join('  '));
    }
  }
} finally {
  console.log(textTable(table));
}
