import assert from 'node:assert/strict';
import {
  cpSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { uniformIntDistribution, xoroshiro128plus } from 'pure-rand';
import { cacheFolder } from '../../../rig/cache-folder.js';
import { LINKS_FILE_2, noLinks } from '../../../rig/kinds/simulation/view/pins.js';
import { correctRun } from '../../../rig/publication/correct.js';
import { publishRun } from '../../../rig/publication/publish.js';
import { readPublication } from '../../../rig/publication/read-publication.js';
import { retireRun } from '../../../rig/publication/retire.js';
import { sha256 } from '../../../rig/records/hash.js';
import { rateDraw } from '../../../rig/run/rate.js';
import { memoryBackend } from '../../../rig/store/memory.js';
import { Store } from '../../../rig/store/store.js';
import { filesUnder, tempFolder } from '../../../rig/testing/folders.js';
import { siteFiles } from '../../site/site-files.js';
import {
  addScore,
  type MadeUpDraw,
  type MadeUpRun,
  madeUpMeasure,
  madeUpRun,
  type RunSketch,
} from '../../testing/made-up-run.js';
import { type ExportOptions, exportArchive } from '../export.js';
import { contentsOf } from './contents.js';
import { publishAsFirstRelease } from './first-release.js';

const signing = { signingKey: join(tempFolder(), 'key.pem') };
/** The first draw of every run makes this file, so that runs share a view and its pins. It is never withdrawn. */
const SHARED = '<!doctype html>\n<p>The same in every run</p>';

/** An archive and its export, and all that can befall either. */
export class History {
  readonly folder = tempFolder();
  readonly options: ExportOptions = {
    siteUrl: 'https://example.org',
    artifactUrl: 'https://example.net',
    title: 'Ours',
  };
  private readonly memory = cacheFolder('exports', sha256(realpathSync(this.folder)));
  private readonly runs: MadeUpRun[] = [];
  private random;

  constructor(
    readonly store: Store,
    seed: number,
  ) {
    this.random = xoroshiro128plus(seed);
  }

  private pick<Item>(items: readonly Item[]): Item {
    const [index, next] = uniformIntDistribution(0, items.length - 1, this.random);
    this.random = next;
    return items[index] as Item;
  }

  private async newRun(sketch: Partial<RunSketch> = {}): Promise<string> {
    // The first two runs share their other file too, and so its withdrawal.
    const artifact: RunSketch['artifact'] = ({ index }) =>
      index === 0 ? SHARED : `<p>${Math.max(1, this.runs.length)}.${index}</p>`;
    const made = await madeUpRun(this.store, { models: { a: this.pick(['PP', 'PF', 'FP']) }, artifact, ...sketch });
    this.runs.push(made);
    return made.run;
  }

  private async publishNew(sketch?: Partial<RunSketch>): Promise<void> {
    await publishRun(this.store, await this.newRun(sketch), signing);
  }

  private anyDraw(): MadeUpDraw {
    return this.pick(this.pick(this.runs).draws);
  }

  /** Sorted without its hashes, which differ from one process to the next, so that a seed chooses files of one kind. */
  private anyFile(within = /./): string {
    const files = filesUnder(this.folder).map(({ path }) => path.slice(this.folder.length));
    const kindOf = (file: string): string => file.replace(/[0-9a-f]{64}/g, '');
    const ours = files.filter((file) => within.test(file) && !file.endsWith('.gitattributes'));
    return this.folder + this.pick(ours.sort((a, b) => kindOf(a).localeCompare(kindOf(b))));
  }

  readonly events: Record<string, () => unknown> = {
    'a run': () => this.publishNew(),
    'a run that retitles the task': () => this.publishNew({ text: ` ${this.runs.length}` }),
    'a run with another model and measure': () => this.publishNew({ models: { b: 'P' }, measures: ['code', 'own'] }),
    'a run on a scale': () => this.publishNew({ suite: 'scaled', index: ({ index }) => 10 * index + this.runs.length }),
    'a run that pins the shared file': async () => {
      const library = await this.store.putBlob(`// A library, ${this.runs.length}.`);
      const links = await this.store.putBlob(JSON.stringify(noLinks()));
      const thumbnail = await this.store.putBlob(`A picture, ${this.runs.length}.`);
      const compressed = await this.store.putOutput('A long file. '.repeat(6000));
      const files = { [LINKS_FILE_2]: links, 'lib/made-up@1.0.0/index.js': library, thumbnail, compressed };
      await this.publishNew({ files });
    },
    'a note': () => correctRun(this.store, this.pick(this.runs).run, { ...signing, reason: 'A note.' }),
    'new figures': async () => {
      const draw = this.anyDraw();
      if (!draw.score) return;
      await addScore(this.store, draw, { ...draw.score, measures: { code: madeUpMeasure(this.pick([true, false])) } });
      await publishRun(this.store, draw.record.plan, { ...signing, reason: 'Scored again.' });
    },
    'a withdrawal': async () => {
      const { id, record } = this.pick(this.runs.flatMap(({ draws }) => draws.slice(1)));
      await correctRun(this.store, record.plan, { ...signing, reason: 'Withdrawn.', withdraw: [id] });
    },
    'a retirement, or a return': async () => {
      const { run } = this.pick(this.runs);
      const undo = (await readPublication(this.store)).retirements.get(run)?.record.retired;
      await retireRun(this.store, run, { ...signing, ...(undo ? { undo } : { reason: 'A junk run.' }) });
    },
    'a rating': async () => {
      const { id, record } = this.anyDraw();
      await rateDraw(this.store, id, { score: this.pick([2, 9]), rater: 'a-rater', note: 'A note on it.' });
      await publishRun(this.store, record.plan, signing);
    },
    'another address': () => {
      this.options.siteUrl += '/moved';
    },
    'an export that ends before it is remembered': async () => {
      const saved = readFileSync(this.memory);
      await exportArchive(this.store, this.folder, { title: 'Another title' });
      writeFileSync(this.memory, saved);
    },
    'an export that breaks off': async () => {
      await this.publishNew();
      const { backend } = this.store;
      const last = this.runs.at(-1)?.draws.at(-1)?.record.answer ?? '';
      const get = (key: string): Promise<Buffer | null> =>
        key.includes(last) ? Promise.reject(new Error('Broken off.')) : backend.get(key);
      await assert.rejects(exportArchive(new Store({ ...backend, get }), this.folder, this.options), /Broken off/);
    },
    'files deleted': () => {
      rmSync(this.anyFile());
      rmSync(dirname(this.anyFile(/\/(draws|runs)\//)), { recursive: true });
    },
    'files changed, but not their size or time': () => {
      for (const file of [/blobs/, /embed/, /artifacts\/a/, /./].map((within) => this.anyFile(within))) {
        const { atime, mtime, size } = statSync(file);
        writeFileSync(file, Buffer.alloc(size, '#'));
        utimesSync(file, atime, mtime);
      }
    },
    'things put in the way': () => {
      const [page, embed] = [dirname(this.anyFile(/site\/draws\//)), dirname(this.anyFile(/embed/))];
      const [blob, elsewhere] = [this.anyFile(/blobs/), tempFolder()];
      cpSync(page, elsewhere, { recursive: true });
      for (const path of [page, embed, blob]) rmSync(path, { recursive: true });
      symlinkSync(elsewhere, page);
      writeFileSync(embed, 'A file, where a folder belongs.');
      mkdirSync(join(blob, 'within'), { recursive: true });
    },
    'a damaged memory': () => {
      const bytes = readFileSync(this.memory);
      // Were it believed, the table of draws would have a column of this name.
      writeFileSync(this.memory, bytes.toString('latin1').replaceAll('gravity', 'gravitx'), 'latin1');
    },
  };

  /** Two runs of the first release and one of this, exported. */
  async begin(): Promise<void> {
    for (const _ of [1, 2]) await publishAsFirstRelease(this.store, await this.newRun(), signing.signingKey);
    await this.publishNew();
    await exportArchive(this.store, this.folder, this.options);
  }

  /** Exports again. The folder must be that of a fresh export. */
  async check(story: string): Promise<void> {
    const fresh = tempFolder();
    await exportArchive(this.store, this.folder, this.options);
    await exportArchive(this.store, fresh, this.options);
    assert.deepEqual(contentsOf(this.folder), contentsOf(fresh), story);
    rmSync(fresh, { recursive: true });
  }

  /** An export renders from watched holdings, and an auditor from plain ones. */
  async checkAsAuditor(): Promise<void> {
    const contents = contentsOf(join(this.folder, 'site'));
    const config = JSON.parse(readFileSync(join(this.folder, 'site', 'site.json'), 'utf8'));
    for await (const { file, content } of siteFiles(this.store, await readPublication(this.store), config)) {
      assert.equal(contents[file], sha256(content), file);
    }
  }
}

/** Those of the archive come first, and then, from `another address` on, those of the export. */
export const EVENTS: string[] = Object.keys(new History(new Store(memoryBackend()), 0).events);

interface Search {
  events: string[];
  eventsAnExport: number;
  newStore(): Store | Promise<Store>;
}

/** Plays the events in seeded orders. `KEEPBENCH_HISTORIES=N` searches further: N orders of every event there is. */
export async function checkHistories({ events, eventsAnExport, newStore }: Search): Promise<void> {
  const further = Number(process.env.KEEPBENCH_HISTORIES ?? 0);
  const chosen = further ? EVENTS : events;
  const orders = fc.shuffledSubarray(chosen, { minLength: chosen.length });
  const property = fc.asyncProperty(orders, fc.nat(), async (order, seed) => {
    const history = new History(await newStore(), seed);
    await history.begin();
    for (const [at, event] of order.entries()) {
      await history.events[event]?.();
      if ((order.length - 1 - at) % eventsAnExport === 0) await history.check(order.slice(0, at + 1).join('; '));
    }
    await history.checkAsAuditor();
  });
  await fc.assert(property, { seed: 1, numRuns: further || 1, endOnFailure: true });
}
