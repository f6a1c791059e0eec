import type { Evidence } from '../../../../records/score.js';

const MOST_LINES = 5;
const WIDEST = 160;
const LEAD = 40;

/** Turns offsets into the lines that hold them. A long line is cut down to the part around the offset. */
export class Quoter {
  private readonly lineStarts = [0];

  constructor(private readonly html: string) {
    const lineBreak = /\r\n?|\n/g;
    while (lineBreak.test(html)) this.lineStarts.push(lineBreak.lastIndex);
  }

  /** The first few of these places, each once, with an optional remark before each. */
  quote(offsets: number[], remark?: string): Evidence[] {
    const quoted = new Map<string, Evidence>();
    for (const offset of offsets.slice(0, MOST_LINES * 4)) {
      if (quoted.size === MOST_LINES) break;
      const { line, text } = this.lineAt(offset);
      quoted.set(`${line} ${text}`, { line, text: remark ? `${remark}: ${text}` : text });
    }
    return [...quoted.values()];
  }

  private indexAt(offset: number): number {
    let [low, high] = [-1, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  private lineAt(offset: number): Required<Evidence> {
    const index = this.indexAt(offset);
    const start = this.lineStarts[index] ?? 0;
    const end = this.lineStarts[index + 1] ?? this.html.length;
    const whole = this.html.slice(start, end).trim();
    const from = Math.max(start, offset - LEAD);
    const text = whole.length <= WIDEST ? whole : this.html.slice(from, Math.min(end, from + WIDEST)).trim();
    // A cut may leave half of a surrogate pair, which canonical JSON has no form for.
    return { line: index + 1, text: text.replace(/\p{Surrogate}/gu, '') };
  }
}
