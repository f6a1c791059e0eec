import { Quoter } from './evidence.js';
import { type Loaded, loadScripts } from './loading.js';
import { type Element, findElements } from './page.js';
import { findScripts } from './scripts.js';
import { flatten, type Site } from './tree.js';

/** A file, parsed once for all of the checks. */
export interface Source extends Loaded {
  html: string;
  elements: Element[];
  /** The nodes of the scripts that would run. */
  sites: Site[];
  quoter: Quoter;
}

export function readSource(html: string): Source {
  const elements = findElements(html);
  const loaded = loadScripts(findScripts(html, elements));
  const sites = flatten(loaded.running.map(({ script, program }) => ({ program, start: script.start })));
  return { ...loaded, html, elements, sites, quoter: new Quoter(html) };
}
