import { isUtf8 } from 'node:buffer';

export interface Decoded {
  /** A byte order mark stays in it, as U+FEFF. */
  text: string;
  encoding: 'utf8' | 'latin1' | 'utf16';
}

function utf16Label(bytes: Buffer): string | null {
  const [first, second, third, fourth] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  if (first && second === 0 && third && fourth === 0) return 'utf-16le';
  if (first === 0 && second && third === 0 && fourth) return 'utf-16be';
  return null;
}

/** Never fails and loses nothing: bytes that are not valid UTF-8 are read as one character each. */
export function decodeExactly(bytes: Buffer): Decoded {
  const label = utf16Label(bytes);
  if (label) return { text: new TextDecoder(label, { ignoreBOM: true }).decode(bytes), encoding: 'utf16' };
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  return { text: bytes.toString(encoding), encoding };
}

/** The text of an artifact as a browser reads it: UTF-8, unless it is plainly UTF-16. */
export function decodeHtml(bytes: Buffer): string {
  return new TextDecoder(utf16Label(bytes) ?? 'utf-8').decode(bytes);
}
