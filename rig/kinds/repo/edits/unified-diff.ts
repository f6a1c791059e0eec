import { asText, type Edit, EditFault, type Replacement, withoutTrailingSpace } from './edit.js';

const NO_FILE = '/dev/null';
const ESCAPES: Record<string, string> = { t: '\t', n: '\n' };

interface Section {
  from?: string;
  to?: string;
  program?: boolean;
  renamed?: boolean;
  hunks: Replacement[];
}

/** A path as a header gives it: perhaps quoted with octal escapes, perhaps followed by a tab and a date. */
function headerPath(written: string): string {
  const name = withoutTrailingSpace(written.split('\t')[0] ?? '');
  if (!name.startsWith('"')) return asText(name);
  const decode = (_: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  return asText(name.slice(1, -1).replace(/\\([0-7]{3}|.)/g, decode));
}

function startsFile(lines: string[], index: number): boolean {
  return Boolean(lines[index]?.startsWith('--- ') && lines[index + 1]?.startsWith('+++ '));
}

/** Models miscount, so a hunk ends where its lines do. The counts only settle what could be read either way. */
function readHunk(lines: string[], start: number): { hunk: Replacement; next: number } {
  const [, first, oldCount = '1', newCount = '1'] = lines[start]?.match(/^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))?/) ?? [];
  const hunk: Replacement = { find: [], put: [] };
  if (first) hunk.at = oldCount === '0' ? Number(first) : Number(first) - 1;
  const isCounted = (): boolean => hunk.find.length === Number(oldCount) && hunk.put.length === Number(newCount);
  let sides: string[][] = [];
  let blanks = 0;
  let next = start + 1;
  for (; next < lines.length; next++) {
    const line = lines[next] ?? '';
    if (line === '\n' || line === '\r\n') {
      // Editors strip the space from an empty line of context. It counts once more of the hunk follows.
      blanks++;
      continue;
    }
    if (!/^[-+ \\]/.test(line) || (blanks > 0 && first && isCounted())) break;
    if (startsFile(lines, next) && lines[next + 2]?.startsWith('@@') && !endsHunkExactly(hunk, oldCount, newCount))
      break;
    for (; blanks > 0; blanks--) for (const side of [hunk.find, hunk.put]) side.push('\n');
    if (line.startsWith('\\')) {
      for (const side of sides) side.push((side.pop() ?? '').replace(/\n$/, ''));
      continue;
    }
    sides = line.startsWith('-') ? [hunk.find] : line.startsWith('+') ? [hunk.put] : [hunk.find, hunk.put];
    for (const side of sides) side.push(line.endsWith('\n') ? line.slice(1) : `${line.slice(1)}\n`);
  }
  return { hunk, next };
}

/** Removing `-- a` and adding `++ b` looks like the start of another file. */
function endsHunkExactly({ at, find, put }: Replacement, oldCount: string, newCount: string): boolean {
  return at !== undefined && find.length + 1 === Number(oldCount) && put.length + 1 === Number(newCount);
}

function readGitHeader(line: string, section: Section): void {
  const [, field, value = ''] =
    line.match(/^(new file mode|new mode|deleted file mode|rename from|rename to) (.*)/) ?? [];
  if (!field) return;
  if (value.startsWith('120000')) throw new EditFault('The diff adds or removes a symbolic link.');
  if (field === 'new file mode') section.from = NO_FILE;
  if (field.startsWith('new')) section.program = value.startsWith('100755');
  if (field === 'deleted file mode') section.to = NO_FILE;
  if (field === 'rename from') Object.assign(section, { renamed: true, from: `a/${headerPath(value)}` });
  if (field === 'rename to') section.to = `b/${headerPath(value)}`;
}

function editsOf({ from = NO_FILE, to = NO_FILE, program, renamed, hunks }: Section): Edit[] {
  const isPrefixed = (from === NO_FILE || from.startsWith('a/')) && (to === NO_FILE || to.startsWith('b/'));
  const plain = (path: string): string => (isPrefixed ? path.slice(2) : path.replace(/^b\//, ''));
  if (to === NO_FILE) return from === NO_FILE ? [] : [{ action: 'delete', path: plain(from) }];
  const path = plain(to);
  if (from === NO_FILE) return [{ action: 'write', path, program, lines: hunks.flatMap(({ put }) => put) }];
  const change: Edit = { action: 'replace', path, program, replacements: hunks };
  if (renamed) return [{ action: 'rename', path, from: plain(from) }, change];
  return hunks.length > 0 || program !== undefined ? [change] : [];
}

/** The edits of every unified diff among the lines, whatever prose or fences stand around them. */
export function readUnifiedDiff(lines: string[]): Edit[] {
  const sections: Section[] = [];
  for (let index = 0; index < lines.length; ) {
    const line = lines[index] ?? '';
    const current = sections.at(-1);
    if (line.startsWith('@@') && current) {
      const { hunk, next } = readHunk(lines, index);
      current.hunks.push(hunk);
      index = next;
      continue;
    }
    if (line.startsWith('diff --git ')) {
      // The two names differ only in a rename, whose own lines follow.
      const names = withoutTrailingSpace(line).slice('diff --git '.length);
      const half = Math.floor(names.length / 2);
      sections.push({ from: headerPath(names.slice(0, half)), to: headerPath(names.slice(half + 1)), hunks: [] });
    } else if (startsFile(lines, index)) {
      const [from, to] = lines.slice(index, index + 2).map((header) => headerPath(header.slice(4)));
      const continues = current?.hunks.length === 0 && (current.to === to || current.from === from);
      if (current && continues) Object.assign(current, { from, to });
      else sections.push({ from, to, hunks: [] });
    } else if (line.startsWith('GIT binary patch')) {
      throw new EditFault('The diff holds a compressed binary patch. `git diff --text` gives one that can be read.');
    } else if (current?.hunks.length === 0) readGitHeader(line, current);
    index++;
  }
  return sections.flatMap(editsOf);
}
