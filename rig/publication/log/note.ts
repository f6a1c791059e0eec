// Signed notes with Ed25519, as https://c2sp.org/signed-note specifies them.
import { createHash, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';

const ED25519 = 0x01;
const KEY_ID_BYTES = 4;
const PUBLIC_KEY_BYTES = 32;
const SIGNATURE_LINE = /^— ([^\s+]+) (\S+)$/u;

export interface Verifier {
  name: string;
  id: Buffer;
  publicKey: KeyObject;
  /** `name+id+key`: the form that people pass around. */
  text: string;
}

export function isKeyName(name: string): boolean {
  return /^[^\s+\p{C}]{1,200}$/u.test(name);
}

/** Null unless the text is exactly the base64 of its bytes. Node's own decoder skips what it cannot read. */
export function fromBase64(text: string): Buffer | null {
  const bytes = Buffer.from(text, 'base64');
  return bytes.toString('base64') === text ? bytes : null;
}

function verifierFrom(name: string, rawKey: Buffer): Verifier {
  const typedKey = Buffer.concat([Buffer.of(ED25519), rawKey]);
  const id = createHash('sha256').update(`${name}\n`).update(typedKey).digest().subarray(0, KEY_ID_BYTES);
  const publicKey = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: rawKey.toString('base64url') },
  });
  return { name, id, publicKey, text: `${name}+${id.toString('hex')}+${typedKey.toString('base64')}` };
}

export function verifierOf(name: string, privateKey: KeyObject): Verifier {
  const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
  return verifierFrom(name, Buffer.from(x, 'base64url'));
}

/** Null when the text is not an Ed25519 verifier key whose id matches its name and key. */
export function parseVerifier(text: string): Verifier | null {
  const [, name = '', encoded = ''] = /^([^+]+)\+[0-9a-f]{8}\+(.+)$/.exec(text) ?? [];
  const typedKey = fromBase64(encoded);
  if (!isKeyName(name) || typedKey?.length !== 1 + PUBLIC_KEY_BYTES) return null;
  const verifier = verifierFrom(name, typedKey.subarray(1));
  return verifier.text === text ? verifier : null;
}

/** `text` ends with a newline. */
export function signNote(text: string, name: string, privateKey: KeyObject): Buffer {
  const signature = Buffer.concat([verifierOf(name, privateKey).id, sign(null, Buffer.from(text), privateKey)]);
  return Buffer.from(`${text}\n— ${name} ${signature.toString('base64')}\n`);
}

/** The note's text, or null unless it is well formed and `verifier` signed it. Other keys' signatures are ignored. */
export function openNote(note: Buffer, verifier: Verifier): string | null {
  const whole = note.toString('utf8');
  const hasControl = note.some((byte) => byte < 0x20 && byte !== 0x0a);
  const split = whole.lastIndexOf('\n\n');
  if (hasControl || split < 0 || !whole.endsWith('\n') || !Buffer.from(whole).equals(note)) return null;

  const text = whole.slice(0, split + 1);
  let signed = false;
  for (const line of whole.slice(split + 2, -1).split('\n')) {
    const [, name, encoded = ''] = SIGNATURE_LINE.exec(line) ?? [];
    const bytes = fromBase64(encoded);
    if (!name || !bytes || bytes.length <= KEY_ID_BYTES) return null;
    if (name !== verifier.name || !bytes.subarray(0, KEY_ID_BYTES).equals(verifier.id)) continue;
    if (!verify(null, Buffer.from(text), verifier.publicKey, bytes.subarray(KEY_ID_BYTES))) return null;
    signed = true;
  }
  return signed ? text : null;
}
