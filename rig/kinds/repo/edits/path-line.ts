import { asText, bare } from './edit.js';

const MAX_PATH_LINE = 400;
const LABEL = /^(?:new |updated |modified )?(?:file(?:name|path)?|path)[ *]*[:=]/i;
const LOOKS_LIKE_PATH = /^[^\s:;(){}=,]*(?:\/[^\s:;(){}=,]+|\.[A-Za-z]\w*)$/;

export const FENCE = /^ {0,8}(`{3,}|~{3,})/;

/** The file that is all of a line, however it is dressed: `**src/a.js**`, `### File: src/a.js`. */
export function headingPath(line: string, exists: (path: string) => boolean): string | undefined {
  if (line.length > MAX_PATH_LINE) return undefined;
  const undressed = asText(bare(line))
    .replace(/^(?:`{3,}|~{3,})(?:\w+[: ])?/, '')
    .replace(/^(?:[#>*\-\s]|\/\/ |\d+\. )+/, '')
    .replace(LABEL, '')
    .replace(/^[\s*`"']+|[\s*`"':]+$/g, '')
    .replace(/^\.\//, '');
  return exists(undressed) || LOOKS_LIKE_PATH.test(undressed) ? undressed : undefined;
}

/** The file that a line heads, or the only one that it mentions, as in "In `src/a.js`:". */
export function pathIn(line: string, exists: (path: string) => boolean): string | undefined {
  const heading = headingPath(line, exists);
  if (heading !== undefined || line.length > MAX_PATH_LINE) return heading;
  const text = asText(bare(line));
  const mentioned = new Set(text.split(/[\s*`"':,]+/).map((word) => word.replace(/^\.\/|\.$/g, '')));
  const [only, another] = [...mentioned].filter(exists);
  return another === undefined ? only : undefined;
}
