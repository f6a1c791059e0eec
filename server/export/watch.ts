import { facetsIn } from '../holdings/facets.js';
import type { Holdings } from '../holdings/holdings.js';
import type { DrawFilter } from '../holdings/queries.js';
import { ANSWERERS, type Answerer, aside } from '../site/questions.js';

const idsOf = (corrections: Iterable<{ id: string }>): string[] => [...new Set([...corrections].map(({ id }) => id))];

// All that is held of a run follows from these two and the arithmetic, since the log names its records by their hashes.
const stateOfRun = aside('run', (holdings, id: string) => {
  const run = holdings.run(id);
  return run && [run.published, run.retired];
});
const withdrawals = aside('withdrawals', ({ publication }) => idsOf(publication.withdrawn.values()));
const corrections = aside('corrections', ({ publication }) => idsOf(publication.corrections));
const unknownEntries = aside('unknown entries', ({ publication }) => publication.unknownEntries);
const artifact = aside('artifact', ({ exhibits }, hash: string) => exhibits.artifact(hash));
const library = aside('library', ({ exhibits }, path: string) => exhibits.library(path));
const hasPicture = aside('picture', ({ exhibits }, hash: string) => exhibits.hasPicture(hash));

const OWN_FACETS = ['run', 'model', 'task'];

type Getters<Whole> = { [Member in keyof Whole]?: () => Whole[Member] };

/**
 * Holdings that tell `answerer` of all that is read from them. A read that is not listed here, such as of the list of
 * runs or of a member that is added later, calls `onAnything`. So an oversight makes an export slow, and never stale.
 */
export function watch(whole: Holdings, answerer: Answerer, onAnything: () => void): Holdings {
  const screen = <Part extends object>(part: Part, getters: Getters<Part>): Part =>
    new Proxy(part, {
      get(_, key) {
        const member = key as keyof Part;
        if (Object.hasOwn(getters, member)) return getters[member]?.();
        onAnything();
        return part[member];
      },
    });
  const after = <Value>(_noted: unknown, value: Value): Value => value;
  const noteFilter = (filter: DrawFilter): void => {
    const facets = new Map(facetsIn(filter));
    if (!facets.has('run') || [...facets.keys()].some((facet) => !OWN_FACETS.includes(facet))) onAnything();
    for (const run of facets.get('run') ?? []) stateOfRun(watched, run);
  };
  const { draws, exhibits, publication } = whole;
  // Its own, so that nothing read for one page reaches another unseen.
  const remembered = new Map<string, unknown>();

  const watched: Holdings = screen(whole, {
    figures: () => whole.figures,
    run: () => (id) => after(stateOfRun(watched, id), whole.run(id)),
    // A blob never changes, and one that is public stays so until it is withdrawn.
    store: () => after(withdrawals(watched), whole.store),
    publication: () =>
      screen(publication, {
        withdrawn: () => after(withdrawals(watched), publication.withdrawn),
        corrections: () => after(corrections(watched), publication.corrections),
        unknownEntries: () => unknownEntries(watched),
      }),
    draws: () =>
      screen(draws, {
        count: () => (filter) => after(noteFilter(filter), draws.count(filter)),
        page: () => (filter, offset, limit) => after(noteFilter(filter), draws.page(filter, offset, limit)),
        slots: () => (run, model) => after(stateOfRun(watched, run), draws.slots(run, model)),
        summaries: () => (run) => after(stateOfRun(watched, run), draws.summaries(run)),
        inSlotOf: () => async (id) => {
          const draw = await draws.inSlotOf(id);
          return after(draw ? stateOfRun(watched, draw.run) : onAnything(), draw);
        },
      }),
    exhibits: () =>
      screen(exhibits, {
        artifact: () => (hash) => artifact(watched, hash),
        library: () => (path) => library(watched, path),
        hasPicture: () => (hash) => hasPicture(watched, hash),
      }),
    remember:
      () =>
      <Value>(key: string, compute: () => Value) => {
        if (!remembered.has(key)) remembered.set(key, compute());
        return remembered.get(key) as Value;
      },
  });
  ANSWERERS.set(watched, answerer);
  return watched;
}
