import { asText, BOM, bare, EditFault, indentOf, type Replacement, withoutTrailingSpace } from './edit.js';

const QUOTED_CHARACTERS = 80;

/** Ways to compare lines, the strictest first. */
const READINGS: ((line: string) => string)[] = [(line) => line, withoutTrailingSpace, bare];

/** Every line at which `wanted` starts. One search through the joined text keeps it fast on any input. */
function startsOf(lines: string[], wanted: string[]): number[] {
  const joined = (each: string[]): string => `\u0100${each.join('\u0100')}\u0100`;
  const [text, needle] = [joined(lines), joined(wanted)];
  const starts: number[] = [];
  let [line, offset] = [0, 0];
  for (let found = text.indexOf(needle); found >= 0 && starts.length < 1000; found = text.indexOf(needle, found + 1)) {
    while (offset < found) offset += (lines[line++]?.length ?? 0) + 1;
    starts.push(line);
  }
  return starts;
}

function locate(lines: string[], find: string[], near: number | undefined, path: string): number | undefined {
  if (near !== undefined && find.every((line, index) => line === lines[near + index])) return near;
  for (const read of READINGS) {
    const starts = startsOf(lines.map(read), find.map(read));
    if (near !== undefined) starts.sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
    // The prompt says that the first match is taken, but only an exact copy earns that.
    else if (starts.length > 1 && read === bare) throw new EditFault(`${quoted(find)} fits several places in ${path}.`);
    if (starts.length > 0) return starts[0];
  }
  return undefined;
}

function quoted(find: string[]): string {
  return `The text that starts "${asText((find.map(bare).find(Boolean) ?? '').slice(0, QUOTED_CHARACTERS))}"`;
}

/** Gives new lines the indentation and the line ending that the solver left off the old ones. */
function fitted({ find, put }: Replacement, found: string[]): string[] {
  if (find.every((line, index) => line === found[index])) return put;
  const first = find.findIndex((line) => bare(line) !== '');
  const [written, real] = [indentOf(find[first] ?? ''), indentOf(found[first] ?? '')];
  const ending = found[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  return put
    .map((line) => (bare(line) !== '' && line.startsWith(written) ? real + line.slice(written.length) : line))
    .map((line) => line.replace(/\r?\n$/, ending));
}

/** Models quote the part of a line that changes, though they are asked for whole lines. */
function replaceWithinLines(lines: string[], { find, put }: Replacement): string[] | undefined {
  const [wanted, replacement] = [find, put].map((each) => bare(each.join('')));
  const [before, after, third] = wanted ? lines.join('').split(wanted, 3) : [];
  return after !== undefined && third === undefined ? `${before}${replacement}${after}`.split(/(?<=\n)/) : undefined;
}

export function replaceLines(original: string[], replacements: Replacement[], path: string): string[] {
  const [first = '', ...rest] = original;
  if (first.startsWith(BOM) && !replacements.some(({ find }) => find[0]?.startsWith(BOM))) {
    return [BOM, ...replaceLines([first.slice(BOM.length), ...rest], replacements, path)];
  }
  let lines = original;
  let shift = 0;
  for (const replacement of replacements) {
    const { find, at } = replacement;
    const near = at === undefined ? undefined : Math.max(0, at + shift);
    const start = find.length === 0 ? (near ?? lines.length) : locate(lines, find, near, path);
    const end = (start ?? 0) + find.length;
    const next =
      start === undefined
        ? replaceWithinLines(lines, replacement)
        : lines.slice(0, start).concat(fitted(replacement, lines.slice(start, end)), lines.slice(end));
    if (!next) throw new EditFault(`${quoted(find)} is not in ${path}.`);
    shift += next.length - lines.length;
    lines = next;
  }
  return lines;
}
