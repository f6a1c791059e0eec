import { fenced } from '../prompt.js';
import type { Candidate } from './candidate.js';

const TRAILER = /^(?:[\w-]+-by|change-id|git-svn-id|cc): |^\(cherry picked from/i;
const CONTAINERS = new Set(['src', 'lib', 'source', 'packages', 'app', 'apps', 'pkg', 'internal']);
const TITLE_CHARACTERS = 100;
const WORDS_IN_ID = 5;

export interface Description {
  id: string;
  title: string;
  tags: string[];
  instruction: string;
}

/** The first name in a path that says something: `parse` for src/parse.js and for lib/parse/keys.js. */
function areaOf(path: string): string {
  const name = path.split('/').find((part) => !CONTAINERS.has(part)) ?? path;
  return name.replace(/(?<=.)\..*$/, '');
}

export function describe({ commit, problem, sources, testsDiff }: Candidate, showTests: boolean): Description {
  const lines = commit.message.split(/\r?\n/).filter((line) => !TRAILER.test(line));
  const title = lines[0]?.trim().slice(0, TITLE_CHARACTERS) || 'Make the new tests pass';
  const words = (title.toLowerCase().match(/[a-z0-9]{1,15}/g) ?? []).slice(0, WORDS_IN_ID);
  const created = sources.filter((path) => !problem.before.has(path));
  const parts = [
    lines.join('\n').trim() || title,
    ...(created.length > 0 ? [`The change adds ${created.join(', ')}.`] : []),
    ...(showTests ? ['The tests change as follows.', fenced(String(testsDiff), 'diff')] : []),
  ];
  // Settings such as .gitignore ride along with a change, and are no area of risk.
  const areas = sources.map(areaOf).filter((area) => !area.startsWith('.'));
  const id = [commit.id.slice(0, 8), ...words].join('-');
  return { id, title, tags: [...new Set(areas)].sort(), instruction: `${parts.join('\n\n')}\n` };
}
