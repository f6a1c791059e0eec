import { createParser } from 'eventsource-parser';
import { type Fields, isFields } from './fields.js';

/** `cut`: only the last event is unreadable. `damaged`: an earlier one is, so text may be missing from the middle. */
export type Framing = 'whole' | 'cut' | 'damaged';

type OnEvent = (event: Fields, name: string | undefined) => void;

/** `[DONE]`, `ping` and the like. */
const SIGNAL = /^\s*(?:\[DONE\]|[a-z -]{0,20})\s*$/i;

/**
 * Calls `onEvent` for each JSON object of a body: server-sent events, JSON lines, or one JSON value.
 * The body decides which, since servers mislabel their content type and ignore `stream: true`.
 */
export function forEachEvent(body: string, onEvent: OnEvent): Framing {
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

  const text = body.trimStart();
  if (text.startsWith('{') || text.startsWith('[')) {
    take(text);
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
  parser.feed(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
  parser.feed('\n\n');
  return framing;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
