/** The largest real file seen is 54 KB. A page with three.js pasted in is about 1.3 MB. */
export const MAX_ARTIFACT_BYTES = 2 * 1024 * 1024;
export const MAX_ELEMENTS = 100_000;
export const MAX_ELEMENT_DEPTH = 1000;
/** Well inside Node's stack, so that the same file gives the same result on every machine. */
export const MAX_SCRIPT_DEPTH = 400;
/** Chains such as `a + b + c` and `a.b().c()` deepen the syntax tree without nesting. */
export const MAX_TREE_DEPTH = 2500;
/** The parser compares each new name with all the others in its scope. */
export const MAX_NAMES_IN_SCOPE = 5000;
export const MAX_GRAPH_STEPS = 5_000_000;

/** The file is past what the scorer can read. That says nothing of the file's worth. */
export class OverLimit extends Error {
  override readonly name = 'OverLimit';
}
