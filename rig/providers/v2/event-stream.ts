// AWS's binary framing, application/vnd.amazon.eventstream. Its own codec throws away a stream that is broken.
import { crc32 } from 'node:zlib';

/** Two lengths and their checksum. Another checksum closes the frame. */
const PRELUDE = 12;
const CHECKSUM = 4;
const STRING = 7;
const FRAMES_AT_ONCE = 200;
/** The size of a header's value, by its type. Null where the value gives its own. */
const VALUE_SIZES = [0, 0, 1, 2, 4, 8, null, null, 8, 16];
/** `InvokeModel` wraps each of the model's own events in Base64. */
const WRAPPED = /"bytes"\s*:\s*"([\w+/=\\]*)/g;

export interface Frame {
  /** Those that are strings, which is all that Bedrock sends. */
  headers: Record<string, string>;
  payload: Buffer;
}

export interface Frames {
  frames: Frame[];
  /** What follows the last sound frame. */
  rest: Buffer;
  /** The rest fails a checksum, so it is not merely unfinished. */
  damaged: boolean;
}

/** A frame opens with its length, which is under 16 MiB. No text opens with a zero. */
export function isEventStream(wire: Buffer): boolean {
  return wire[0] === 0;
}

export function framesIn(wire: Buffer, most: number = Number.POSITIVE_INFINITY): Frames {
  const frames: Frame[] = [];
  let rest = wire;
  while (rest.length >= PRELUDE && frames.length < most) {
    const [length, headersEnd] = [rest.readUInt32BE(0), PRELUDE + rest.readUInt32BE(4)];
    const end = length - CHECKSUM;
    if (!isEventStream(rest) || !isSound(rest, PRELUDE - CHECKSUM) || headersEnd > end) {
      return { frames, rest, damaged: true };
    }
    if (rest.length < length) break;
    const headers = isSound(rest, end) && headersIn(rest.subarray(PRELUDE, headersEnd));
    if (!headers) return { frames, rest, damaged: true };
    frames.push({ headers, payload: rest.subarray(headersEnd, end) });
    rest = rest.subarray(length);
  }
  return { frames, rest, damaged: false };
}

/** The text that `write` gives for each frame, in parts. A long stream is never all in frames at once. */
export function writtenFrames(
  wire: Buffer,
  write: (frame: Frame) => string,
): Omit<Frames, 'frames'> & { parts: Buffer[] } {
  const parts: Buffer[] = [];
  for (let unread = wire; ; ) {
    const { frames, rest, damaged } = framesIn(unread, FRAMES_AT_ONCE);
    parts.push(Buffer.from(frames.map(write).join('')));
    if (frames.length < FRAMES_AT_ONCE) return { parts, rest, damaged };
    unread = rest;
  }
}

function isSound(bytes: Buffer, end: number): boolean {
  return crc32(bytes.subarray(0, end)) === bytes.readUInt32BE(end);
}

function headersIn(bytes: Buffer): Frame['headers'] | null {
  const headers: [string, string][] = [];
  let place = 0;
  while (place < bytes.length) {
    const nameEnd = place + 1 + bytes.readUInt8(place);
    const type = bytes[nameEnd] ?? -1;
    const size = VALUE_SIZES[type];
    const start = nameEnd + (size === null ? 3 : 1);
    if (size === undefined || start > bytes.length) return null;
    const end = start + (size ?? bytes.readUInt16BE(nameEnd + 1));
    if (type === STRING) headers.push([bytes.toString('utf8', place + 1, nameEnd), bytes.toString('utf8', start, end)]);
    place = end;
  }
  return place === bytes.length ? Object.fromEntries(headers) : null;
}

function encoded({ headers, payload }: Frame): Buffer {
  const block = Buffer.concat(
    Object.entries(headers).flatMap(([name, value]) => {
      const [nameBytes, valueBytes] = [Buffer.from(name).subarray(0, 0xff), Buffer.from(value).subarray(0, 0xffff)];
      const { length } = valueBytes;
      return [Buffer.of(nameBytes.length), nameBytes, Buffer.of(STRING, length >> 8, length), valueBytes];
    }),
  );
  const frame = Buffer.concat([Buffer.alloc(PRELUDE), block, payload, Buffer.alloc(CHECKSUM)]);
  frame.writeUInt32BE(frame.length, 0);
  frame.writeUInt32BE(block.length, 4);
  for (const end of [PRELUDE - CHECKSUM, frame.length - CHECKSUM])
    frame.writeUInt32BE(crc32(frame.subarray(0, end)), end);
  return frame;
}

const oneLine = (text: string): string => text.replace(/[\r\n]/g, ' ');
const isWrapped = ({ headers }: Frame): boolean => headers[':event-type'] === 'chunk';

function unwrapped(bytes: Buffer): string[] {
  const found = [...bytes.toString('latin1').matchAll(WRAPPED)];
  return found.map(([, base64 = '']) => Buffer.from(base64, 'base64').toString());
}

/** The JSON that a frame carries, on one line. */
export function textIn(frame: Frame): string {
  return oneLine((isWrapped(frame) ? unwrapped(frame.payload)[0] : undefined) ?? frame.payload.toString());
}

/**
 * Applies an edit of text to a response. In an event stream it sees through the frames and the Base64, and must keep
 * the lines. If it changes anything, the frames are built again with new checksums, and a broken end is left out.
 */
export function editedText(wire: Buffer, edit: (text: Buffer) => Buffer): Buffer {
  if (!isEventStream(wire)) return edit(wire);
  const { parts, rest, damaged } = writtenFrames(
    wire,
    (frame) => `${JSON.stringify(frame.headers)}\n${textIn(frame)}\n`,
  );
  // The raw bytes come last, for whatever stands outside a frame's text. They are not written back.
  const text = Buffer.concat([...parts, Buffer.from([...unwrapped(rest), rest.toString()].join('\n'))]);
  const edited = edit(text);
  if (edited === text && edit(wire) === wire) return wire;
  const kept = edited.toString().split('\n');
  const rebuilt = framesIn(wire).frames.map((frame, index) => {
    const [headers = '', said = ''] = kept.slice(2 * index, 2 * index + 2);
    const payload = isWrapped(frame) ? JSON.stringify({ bytes: Buffer.from(said).toString('base64') }) : said;
    return encoded({ headers: headersFrom(headers), payload: Buffer.from(payload) });
  });
  // Zeros stand for the broken end: a whole prelude of them fails its checksum, and a single one is unfinished.
  return Buffer.concat([...rebuilt, Buffer.alloc(damaged ? PRELUDE : Math.min(rest.length, 1))]);
}

function headersFrom(json: string): Frame['headers'] {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}
