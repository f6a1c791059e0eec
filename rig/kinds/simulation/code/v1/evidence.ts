import type { Evidence } from '../../../../records/score.js';

const MOST_LINES = 5;
const WIDEST = 160;
const LEAD = 40;

/** Turns offsets into the lines that hold them. A long line is cut down to the part around the offset. */
export class Quoter {
  private readonly lineStarts = [0];

  constructor(private readonly html: string) {
    for (const lineBreak of html.matchAll(/\r\n?|\n/g)) this.lineStarts.push(lineBreak.index + lineBreak[0].length);
  }

  /** The first few of these places, each once, with an optional remark before each. */
  quote(offsets: number[], remark?: string): Evidence[] {
    const quoted = new Map<string, Evidence>();
    for (const offset of offsets.slice(0, MOST_LINES * 4)) {
      const { line, text } = this.lineAt(offset);
      if (quoted.size < MOST_LINES) quoted.set(`${line} ${text}`, { line, text: remark ? `${remark}: ${text}` : text });
    }
    return [...quoted.values()];
  }

  private lineAt(offset: number): Required<Evidence> {
    const index = this.lineStarts.findLastIndex((start) => start <= offset);
    const start = this.lineStarts[index] ?? 0;
    const end = this.lineStarts[index + 1] ?? this.html.length;
    const whole = this.html.slice(start, end).trim();
    const from = Math.max(start, offset - LEAD);
    const text = whole.length <= WIDEST ? whole : this.html.slice(from, Math.min(end, from + WIDEST)).trim();
    // A cut may leave half of a surrogate pair, which canonical JSON has no form for.
    return { line: index + 1, text: text.replace(/\p{Surrogate}/gu, '') };
  }
}
