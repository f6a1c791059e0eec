// Where each frontier task's pages stand on its scale, how much of that is the seed's luck, and how long a draw takes.
import { parseArgs } from 'node:util';
import { loadKind } from '../kinds/kinds.js';
import { sha256 } from '../records/hash.js';
import { indexedIn } from '../records/score.js';
import { mean } from '../stats/tally.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { pagesOf, withBudgetOf } from './frontier/pages.js';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, seeds: { type: 'string' }, pages: { type: 'string' } },
  allowPositionals: true,
});
const seeds = Number(values.seeds ?? (values.quick ? 1 : 3));
const wanted = new RegExp(values.pages ?? (values.quick ? 'plain' : ''));

const store = new Store(memoryBackend());
const { tasks, kind } = await loadSuite('frontier', store, positionals);
const scorer = await (await loadKind(kind)).openScorer({ store, browser: true });

console.log(
  '| Task | Page | Value by seed | Mean value | Index by seed | Mean index | Slowest, s | On the last seed |',
);
console.log('|---|---|---|---|---|---|---|---|');
for (const task of tasks) {
  for (const [name, page] of [...pagesOf(task.id)].filter(([each]) => wanted.test(each))) {
    const draws = [];
    for (let seed = 1; seed <= seeds; seed++) {
      const started = performance.now();
      const { measures } = await scorer.score(name === 'best' ? withBudgetOf(page, task) : task, {
        answer: Buffer.from(page),
        imported: false,
        seed: sha256(`seed ${seed}`),
      });
      const reached = indexedIn(measures);
      if (!reached) throw new Error(`${task.id}, ${name} has no score: ${JSON.stringify(measures.physics)}`);
      draws.push({ ...reached, seconds: (performance.now() - started) / 1000 });
    }
    const faults = draws.flatMap(({ checks }) => checks.filter(({ points, max }) => points < max));
    const cells = [
      draws.map(({ value }) => value?.toPrecision(4) ?? 'none').join(', '),
      mean(draws.map(({ value }) => value ?? Number.NaN)).toPrecision(4),
      draws.map(({ index }) => index.toFixed(1)).join(', '),
      mean(draws.map(({ index }) => index)).toFixed(1),
      Math.max(...draws.map(({ seconds }) => seconds)).toFixed(0),
      [
        draws.at(-1)?.summary,
        ...faults.slice(0, 1).map(({ id, evidence }) => `${faults.length} checks lost, as ${id}: ${evidence[0]?.text}`),
      ].join('; '),
    ];
    console.log(`| ${[task.id, name, ...cells].join(' | ')} |`);
  }
}
await scorer.close();
