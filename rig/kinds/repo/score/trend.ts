// Two rough figures that work in any language. They show a drift over runs, and never enter a verdict.
import { changedPaths, isBinary, type Tree } from '../tree/tree.js';

const DECISION = /\b(?:if|elif|elsif|unless|for|foreach|while|case|catch|except|rescue)\b|&&|\|\||\?\?| \? /g;
const COMMENT = /^(?:\/\/|\/\*|\*|#)/;
/** Other .txt files are data or build scripts as often as prose. */
const PROSE =
  /\.(?:md|mdx|markdown|rst|adoc)$|(?:^|\/)(?:(?:README|CHANGELOG|CHANGES|HISTORY|NEWS|LICENSE|AUTHORS)(?:\.txt)?|docs?\/.*\.txt)$/i;
const REPEAT_LINES = 5;

export type Trend = {
  /** Branches and loops added, less those removed. */
  complexity: number;
  /** Lines added that repeat a run of five lines in the files touched, less those removed. */
  duplication: number;
};

export function isProse(path: string): boolean {
  return PROSE.test(path);
}

function codeLines(tree: Tree, path: string): string[] {
  const file = tree.get(path);
  const lines = file && !isBinary(file) ? String(file.bytes).split('\n') : [];
  return lines.map((line) => line.trim()).filter((line) => /\w/.test(line) && !COMMENT.test(line));
}

function repeatedLines(files: string[][]): number {
  const seen = new Set<string>();
  let repeated = 0;
  for (const lines of files) {
    let countedTo = 0;
    for (let start = 0, end = REPEAT_LINES; end <= lines.length; start++, end++) {
      const run = lines.slice(start, end).join('\n');
      if (seen.has(run)) {
        repeated += end - Math.max(start, countedTo);
        countedTo = end;
      }
      seen.add(run);
    }
  }
  return repeated;
}

function measure(tree: Tree, paths: string[]): Trend {
  const files = paths.map((path) => codeLines(tree, path));
  return { complexity: files.flat().join('\n').match(DECISION)?.length ?? 0, duplication: repeatedLines(files) };
}

export function trendOf(before: Tree, after: Tree): Trend {
  const paths = changedPaths(before, after).filter((path) => !isProse(path));
  const [old, now] = [measure(before, paths), measure(after, paths)];
  return { complexity: now.complexity - old.complexity, duplication: now.duplication - old.duplication };
}
