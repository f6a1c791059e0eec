import type { Tree } from './tree/tree.js';

export const MAX_SHOWN_BYTES = 400_000;
const PATHS_LISTED = 200;

const HOW_TO_ANSWER = `Answer with edits, each in this form:

path/of/the/file
<<<<<<< SEARCH
whole lines, copied exactly from the file
=======
the lines that take their place
>>>>>>> REPLACE

Copy enough lines to fit one place only; otherwise the first match is taken. To create a file, leave the SEARCH part empty. To remove one, write DELETE and its path on a line of their own.`;

export const HOW_IT_IS_JUDGED =
  "Your change is judged by the project's tests, new ones included, which you have not seen. Changes to tests and to their configuration are discarded.";

export function fenced(text: string, language: string = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

export function promptFor(instruction: string, before: Tree, show: string[]): string {
  const paths = [...before.keys()].sort();
  const more = paths.length > PATHS_LISTED ? [`and ${paths.length - PATHS_LISTED} more`] : [];
  return [
    'Make this change to a repository.',
    '# The change',
    instruction.trim(),
    '# Its files',
    [...paths.slice(0, PATHS_LISTED), ...more].join('\n'),
    '# The relevant ones',
    ...show.map((path) => `${path}\n${fenced(String(before.get(path)?.bytes))}`),
    '# Your answer',
    HOW_TO_ANSWER,
    `${HOW_IT_IS_JUDGED}\n`,
  ].join('\n\n');
}
