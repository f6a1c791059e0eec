import { framesIn, isEventStream, textIn } from './v2/event-stream.js';

const CHARACTERS_A_TOKEN = 4;
/** Only the start of a longer line is looked at, and its growth counts as progress. */
const LONGEST_LINE = 16_384;
const SHAPES_REMEMBERED = 64;

const FRAMING = /^\s*(:|event:|id:|retry:|(data:)?\s*$)/;
const HEARTBEAT = /"(type|object|event)": ?"(ping|keep[-_]?alive|heartbeat)"|^data: ?(ping|keep-?alive|\{\})\s*$/i;
const TEXT = /"(?:content|text|delta|thinking|reasoning|reasoning_content)": ?"((?:[^"\\]|\\.)+)"/;
/** The Responses API repeats the whole text in the events that close each part. */
const REPEAT = /"type": ?"response\.(?![\w.]*delta")/;
/** No text or count follows these. Gemini has no such event: its count may come after its stop reason. */
const LAST_EVENT =
  /^data: ?(\[DONE\]\s*$|\{("sequence_number": ?\d+, ?)?"type": ?"(message_stop|response\.(completed|incomplete|failed))")/;
const VARYING = /"(id|obfuscation|p)": ?"[^"]*"|\d+/g;

/** Watches a response arrive, and tells the model's work from a server's signs of life. It decides no result. */
export class StreamMeter {
  /** Events that were progress. */
  events = 0;
  /** The stream's last event has come whole. */
  ended = false;
  private characters = 0;
  private pending = '';
  /** In a binary stream, the start of the next frame. Null in a text stream. */
  private unframed: Buffer | null | undefined;
  private damaged = false;
  private readonly shapes = new Set<string>();

  constructor(private readonly onProgress?: () => void) {}

  /** A guess from the length of the text so far. */
  get tokens(): number {
    return Math.ceil(this.characters / CHARACTERS_A_TOKEN);
  }

  /** True if the chunk is progress. */
  take(chunk: Buffer): boolean {
    const before = this.events;
    const text = this.pending + this.linesIn(chunk);
    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    this.pending = lines.pop()?.slice(0, LONGEST_LINE) ?? '';
    for (const line of lines) if (this.isNews(line.slice(0, LONGEST_LINE))) this.events++;
    this.ended ||= lines.some((line) => LAST_EVENT.test(line));
    if (this.events > before) this.onProgress?.();
    return this.events > before || (this.pending.length === LONGEST_LINE && !FRAMING.test(this.pending));
  }

  /** Nothing but keep-alives has come. */
  get empty(): boolean {
    return this.events === 0 && !this.unframed?.length && (FRAMING.test(this.pending) || HEARTBEAT.test(this.pending));
  }

  private linesIn(chunk: Buffer): string {
    if (this.unframed === undefined) this.unframed = isEventStream(chunk) ? Buffer.alloc(0) : null;
    if (this.unframed === null) return chunk.toString('latin1');
    if (this.damaged) return '';
    const { frames, rest, damaged } = framesIn(Buffer.concat([this.unframed, chunk]));
    this.unframed = rest;
    this.damaged = damaged;
    return frames.map((frame) => `${textIn(frame)}\n`).join('');
  }

  private isNews(line: string): boolean {
    if (FRAMING.test(line) || HEARTBEAT.test(line)) return false;
    if (REPEAT.test(line)) return true;
    const text = TEXT.exec(line)?.[1];
    this.characters += text?.length ?? 0;
    if (text) return true;
    // Some gateways keep a stream alive with empty deltas, so an event with no text counts only the first time.
    const shape = line.replace(VARYING, '');
    if (this.shapes.has(shape)) return false;
    if (this.shapes.size >= SHAPES_REMEMBERED) this.shapes.clear();
    this.shapes.add(shape);
    return true;
  }
}
