const NEWLINE = 0x0a;
/** Small enough that the text of one is collected young. */
const RUN_BYTES = 32 * 1024;

/** A long response in runs of whole lines, so that it need never be one string. No character or escape is cut. */
export function* lineRuns(bytes: Buffer): Generator<{ start: number; run: Buffer }> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start + RUN_BYTES) + 1 || bytes.length;
    yield { start, run: bytes.subarray(start, end) };
    start = end;
  }
}
