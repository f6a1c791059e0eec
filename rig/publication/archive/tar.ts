import { type FileHandle, open, realpath } from 'node:fs/promises';
import { Header } from 'tar';
import * as z from 'zod';
import { KeepbenchError } from '../../records/errors.js';
import { hashField } from '../../records/fields.js';
import { BUNDLE_FORMATS, BUNDLE_MANIFEST, paddedSize, TAR_BLOCK } from '../bundle.js';
import { type Archive, tooLarge } from './archive.js';

const MAX_MANIFEST_BYTES = 4096;
const manifestSchema = z.object({
  type: z.literal('bundle'),
  format: z.literal(Object.values(BUNDLE_FORMATS)),
  run: hashField,
});

interface Member {
  start: number;
  size: number;
}

/** A bundle, read in place. Nothing is unpacked, so no name in it reaches the disk. */
export async function tarArchive(file: string): Promise<Archive> {
  const handle = await open(file);
  try {
    const members = await listMembers((block) => readAt(handle, block), file);
    const get: Archive['get'] = async (path, maxBytes) => {
      const member = members.get(path);
      if (member && member.size > maxBytes) throw tooLarge(path, maxBytes);
      return member ? readAt(handle, member) : null;
    };
    const form = bundleForm(await get(BUNDLE_MANIFEST, MAX_MANIFEST_BYTES), file);
    return { location: await realpath(file), form, get, close: () => handle.close() };
  } catch (error) {
    await handle.close();
    throw error;
  }
}

/** One member of a bundle that is in memory, or null. */
export async function memberOf(bundle: Buffer, path: string): Promise<Buffer | null> {
  const read = async ({ start, size }: Member): Promise<Buffer> => bundle.subarray(start, start + size);
  const member = (await listMembers(read, 'The bundle')).get(path);
  return member ? read(member) : null;
}

function bundleForm(manifest: Buffer | null, location: string): Archive['form'] {
  try {
    const { run, format } = manifestSchema.parse(JSON.parse(String(manifest)));
    return { is: 'bundle', run, ...(format === BUNDLE_FORMATS.excerpt && { excerpt: true }) };
  } catch {
    throw new KeepbenchError(
      'bad_input',
      `${location} is not a keepbench bundle in a format that this release reads.`,
      'Give an uncompressed .tar made by `keepbench bundle` or downloaded from a run page, a URL, or a folder.',
    );
  }
}

async function readAt(handle: FileHandle, { start, size }: Member): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(size), 0, size, start);
  return buffer.subarray(0, bytesRead);
}

/** Stops at the first block that is no header. What a damaged bundle holds after it is then reported as missing. */
async function listMembers(read: (block: Member) => Promise<Buffer>, file: string): Promise<Map<string, Member>> {
  const members = new Map<string, Member>();
  for (let position = 0; ; ) {
    const block = parseHeader(await read({ start: position, size: TAR_BLOCK }));
    if (!block?.cksumValid || block.size === undefined || block.size < 0) return members;
    const path = block.path?.replace(/^\.\//, '') ?? '';
    // `tar -x` would keep the later copy, and show the reader something that the audit never saw.
    if (members.has(path)) throw new KeepbenchError('corrupt', `${file} holds ${path} twice.`, 'Do not trust it.');
    if (block.type === 'File') members.set(path, { start: position + TAR_BLOCK, size: block.size });
    position += TAR_BLOCK + paddedSize(block.size);
  }
}

function parseHeader(block: Buffer): Header | null {
  try {
    return new Header(block);
  } catch {
    return null;
  }
}
