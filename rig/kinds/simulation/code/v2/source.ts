import { buildCallGraph, type CallGraph } from '../v1/call-graph.js';
import { usesP5 } from '../v1/checks/loop.js';
import { withoutDeadCode } from '../v1/dead-code.js';
import type { Loaded } from '../v1/loading.js';
import { lastName } from '../v1/names.js';
import { SiteSet } from '../v1/site-set.js';
import { type Source as FirstSource, readSource as readPlainScripts } from '../v1/source.js';
import { flatten, isFunction, type Site } from '../v1/tree.js';
import { loadJsxScripts } from './jsx-scripts.js';
import { linkMessages, listenersAtBothEnds } from './messages.js';
import { linkOutsideCallers } from './outside-callers.js';
import { findReturnedFunctions, linkReturnedFunctions } from './returned-functions.js';
import { findConstants } from './variables.js';
import { findWasted } from './wasted.js';
import { loadWorkers } from './workers.js';

export interface Source extends FirstSource {
  /** The sites that no constant condition or earlier `return` cuts off, and their calls. */
  possible: Site[];
  graph: CallGraph;
  /** Those of them that are in a function which something can call. */
  run: SiteSet;
}

function withScripts(source: FirstSource, { running, rejected }: Loaded): FirstSource {
  const sites = flatten(
    running.map(({ script, program }) => ({ program, start: script.start })),
    source.sites.length,
  );
  return {
    ...source,
    running: [...source.running, ...running],
    rejected: [...source.rejected, ...rejected],
    sites: sites.length > 0 ? [...source.sites, ...sites] : source.sites,
  };
}

function followed(source: FirstSource, possible = withoutDeadCode(source.sites, findConstants(source.sites))): Source {
  const graph = buildCallGraph(possible, usesP5(source), (runs, mentions) => {
    linkReturnedFunctions(possible, runs);
    linkMessages(possible, runs);
    linkOutsideCallers(possible, source.elements, mentions);
  });
  const [run, called] = [new SiteSet(), new SiteSet()];
  for (const site of possible) {
    if (site.owner !== null && !called.has(site.owner)) continue;
    run.add(site);
    if (isFunction(site) && graph.reachable.has(site)) called.add(site);
  }
  return { ...source, possible, graph, run };
}

/** The source as it would run if these expressions were not there. */
function without(source: Source, expressions: Site[]): Source {
  if (expressions.length === 0) return source;
  const gone = new Set<Site | null>(expressions);
  for (const site of source.possible) if (gone.has(site.parent)) gone.add(site);
  return followed(
    source,
    source.possible.filter((site) => !gone.has(site)),
  );
}

/** `makeLoop();` only makes a loop. */
function withoutUnusedResults(source: Source): Source {
  const returned = findReturnedFunctions(source.possible);
  const wasted = returned.length > 0 ? findWasted(source.run.sites) : new SiteSet();
  return without(
    source,
    returned.filter((site) => wasted.has(site)),
  );
}

/** A page and a worker that only answer each other never begin. */
function withoutDeadlock(source: Source): Source {
  const deaf = without(source, listenersAtBothEnds(source.possible));
  return deaf === source || deaf.run.sites.some((site) => lastName(site) === 'postMessage') ? source : deaf;
}

/** A file with all of the code that it runs: its scripts, those that Babel compiles, and its workers. */
export function readSource(html: string): Source {
  const plain = readPlainScripts(html);
  const page = followed(withScripts(plain, loadJsxScripts(plain)));
  const workers = loadWorkers(page);
  const hasWorkers = workers.running.length + workers.rejected.length > 0;
  return withoutDeadlock(withoutUnusedResults(hasWorkers ? followed(withScripts(page, workers)) : page));
}
