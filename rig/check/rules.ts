import { randomBytes } from 'node:crypto';
import { ITEMS_VERSION } from '../kinds/competence/tasks.js';
import { Family } from '../versions/family.js';
import type { Design } from './design.js';
import { tasksOf } from './designed-tasks.js';
import { findingContent } from './finding-content.js';
import { observe } from './observe.js';

/** All that lies between a design's seed and its finding. */
export interface Rules {
  generators: string;
  tasksOf: typeof tasksOf;
  observe: typeof observe;
  findingContent: typeof findingContent;
}

export const RULES = new Family<Rules, 'check'>('check', {
  'check/1': () => ({ generators: ITEMS_VERSION, tasksOf, observe, findingContent }),
});

/** The seed is never sent, and is too long to guess, so an endpoint cannot prepare its answers. */
export async function freshStart(rules: string = RULES.newest): Promise<Pick<Design, 'rules' | 'generators' | 'seed'>> {
  return { rules, generators: (await RULES.load(rules)).generators, seed: randomBytes(32).toString('hex') };
}
