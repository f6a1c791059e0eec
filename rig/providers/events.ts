import { createParser } from 'eventsource-parser';
import { type Fields, isFields } from './fields.js';
import { lineRuns } from './line-runs.js';

/** `cut`: only the last event is unreadable. `damaged`: an earlier one is, so text may be missing from the middle. */
export type Framing = 'whole' | 'cut' | 'damaged';

type OnEvent = (event: Fields, name: string | undefined) => void;

/** `[DONE]`, `ping` and the like. */
const SIGNAL = /^\s*(?:\[DONE\]|[a-z -]{0,20})\s*$/i;

/**
 * Calls `onEvent` for each JSON object of a body: server-sent events, JSON lines, or one JSON value.
 * The body decides which, since servers mislabel their content type and ignore `stream: true`.
 */
export function forEachEvent(body: Buffer, onEvent: OnEvent): Framing {
  let framing: Framing = 'whole';

  function take(data: string, name?: string): void {
    if (framing === 'damaged') return;
    if (data.length < 32 && SIGNAL.test(data) && name !== 'error') return;
    const value = parseJson(data) ?? (name === 'error' ? { error: data } : undefined);
    if (value === undefined && data.includes('\n')) {
      for (const line of data.split('\n')) take(line, name);
      return;
    }
    if (framing !== 'whole') framing = 'damaged';
    else if (value === undefined) framing = 'cut';
    for (const event of Array.isArray(value) ? value : [value]) if (isFields(event)) onEvent(event, name);
  }

  const opening = textsOf(body).next().value ?? '';
  if (opening.startsWith('{') || opening.startsWith('[')) {
    if (!opensJsonLines(opening)) take(body.toString().trimStart());
    else for (const text of textsOf(body)) for (const line of text.split('\n')) take(line);
    return framing;
  }
  const parser = createParser({
    onEvent: ({ data, event }) => take(data, event),
    // Gemini and some gateways break into a stream with a bare JSON error, and older llama.cpp with an `error:` line.
    onError: ({ field, value, line }) => {
      if (field === 'error') take(value ?? '', 'error');
      else if (line?.startsWith('{"')) take(line);
    },
  });
  // The parser searches ahead for both kinds of line end on every line, which is quadratic when one is rare.
  for (const text of textsOf(body)) parser.feed(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
  parser.feed('\n\n');
  return framing;
}

/** The body's text in runs of whole lines, without the white space that it begins with. */
function* textsOf(body: Buffer): Generator<string, undefined> {
  let begun = false;
  for (const { run } of lineRuns(body)) {
    const text: string = begun ? run.toString() : run.toString().trimStart();
    begun ||= text !== '';
    if (begun) yield text;
  }
}

/** A whole value on the first line and more after it: the body cannot be one value. */
function opensJsonLines(opening: string): boolean {
  const end = opening.indexOf('\n');
  return end > 0 && opening.slice(end).trim() !== '' && parseJson(opening.slice(0, end)) !== undefined;
}

/** The first 1,000 characters of a body. None takes more than three bytes. */
export const headOf = (body: Buffer): string => body.toString('utf8', 0, 4096).slice(0, 1000);
export const tailOf = (body: Buffer): string => body.subarray(-4096).toString().slice(-1000);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
