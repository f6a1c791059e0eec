export interface TreeFile {
  kind: 'file' | 'program' | 'link';
  /** For a link, where it points. */
  bytes: Buffer;
}

/** A repository's files at one moment, by paths with `/`. */
export type Tree = ReadonlyMap<string, TreeFile>;

export const MAX_TREE_BYTES = 64 * 1024 * 1024;

const MAX_PATH_BYTES = 900;
const MAX_NAME_BYTES = 255;

export function textFile(text: string): TreeFile {
  return { kind: 'file', bytes: Buffer.from(text) };
}

/** Whether a path names a place inside the copy, and outside git's own folder. */
export function isInside(path: string): boolean {
  const isName = (name: string): boolean =>
    !['', '.', '..', '.git'].includes(name.toLowerCase()) && Buffer.byteLength(name) <= MAX_NAME_BYTES;
  return !/[\p{Cc}\\]/u.test(path) && Buffer.byteLength(path) <= MAX_PATH_BYTES && path.split('/').every(isName);
}

export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A path that cannot be written: one that leaves the copy, or that leads through a file or a link. */
export function unwritablePath(tree: Tree): string | undefined {
  return [...tree.keys()].find((path) => !isInside(path) || foldersOf(path).some((folder) => tree.has(folder)));
}

/** The paths that were added, removed or changed, sorted. */
export function changedPaths(before: Tree, after: Tree): string[] {
  const differs = (path: string): boolean => {
    const [old, now] = [before.get(path), after.get(path)];
    return !old || !now || old.kind !== now.kind || !old.bytes.equals(now.bytes);
  };
  return [...new Set([...before.keys(), ...after.keys()])].filter(differs).sort();
}

/** `base`, with each of `paths` as `source` has it, or gone where `source` lacks it. */
export function withPathsFrom(base: Tree, source: Tree, paths: string[]): Tree {
  const result = new Map(base);
  for (const path of paths) {
    const file = source.get(path);
    if (file) result.set(path, file);
    else result.delete(path);
  }
  return result;
}

export function isBinary({ bytes }: TreeFile): boolean {
  return bytes.subarray(0, 8000).includes(0);
}
