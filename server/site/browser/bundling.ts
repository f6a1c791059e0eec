// An export holds each blob once, so the reader's browser puts a run's bundle together.
import type { LogBlobs, RunBlobs } from '../api/blob-lists.js';

const BLOCK = 512;
const FETCHES_AT_ONCE = 8;
const LOG_FILES = ['log/checkpoint', 'log/entries', 'log/key'];

/** A member of a tar file, in the ustar form. */
function member(path: string, content: Blob): Blob {
  const header = new Uint8Array(BLOCK);
  const write = (at: number, text: string): void => header.set(new TextEncoder().encode(text), at);
  const octal = (value: number, digits: number): string => value.toString(8).padStart(digits, '0');
  write(0, path);
  write(100, `0000644\0${'0000000\0'.repeat(2)}${octal(content.size, 11)}\0${octal(0, 11)}\0${' '.repeat(8)}0`);
  write(257, 'ustar\x0000');
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  write(148, `${octal(checksum, 6)}\0`);
  return new Blob([header, content, new Uint8Array(-content.size & (BLOCK - 1))]);
}

async function fetchFile(url: string): Promise<Blob> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status}).`);
  return response.blob();
}

async function blobMember(base: string, hash: string): Promise<Blob> {
  const path = `blobs/sha256/${hash}`;
  const plain = await fetchFile(`${base}/${path}`).catch(() => null);
  if (plain) return member(path, plain);
  const content = await fetchFile(`${base}/${path}.gz`);
  // Some hosts label such a file as an encoding, so that it arrives inflated.
  const [first, second] = new Uint8Array(await content.slice(0, 2).arrayBuffer());
  return member(first === 0x1f && second === 0x8b ? `${path}.gz` : path, content);
}

async function assemble({ dataset }: HTMLElement, onProgress: (text: string) => void): Promise<Blob> {
  const { base = '', bundle: run = '', logBlobs = '', runBlobs = '' } = dataset;
  const list = async <Shape>(path: string): Promise<Shape> => JSON.parse(await (await fetchFile(base + path)).text());
  const logFiles: Blob[] = [];
  for (const path of LOG_FILES) logFiles.push(await fetchFile(`${base}/${path}`));
  const [own, log] = [await list<RunBlobs>(runBlobs), await list<LogBlobs>(logBlobs)];
  if ((await logFiles[0]?.text())?.split('\n')[1] !== String(log.size)) throw new Error('The site is being updated.');

  const withdrawn = new Set(log.withdrawn);
  const hashes = [...new Set([...log.blobs, ...own.blobs])].filter((hash) => !withdrawn.has(hash));
  const waiting = hashes.map((hash, place) => ({ hash, place })).reverse();
  const blobs: Blob[] = [];
  const work = async (): Promise<void> => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      onProgress(`Fetching file ${next.place + 1} of ${hashes.length}…`);
      blobs[next.place] = await blobMember(base, next.hash);
    }
  };
  await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, work)).finally(() => waiting.splice(0));
  const manifest = member('bundle.json', new Blob([JSON.stringify({ format: 1, run, type: 'bundle' })]));
  const ofLog = logFiles.map((content, at) => member(LOG_FILES[at] ?? '', content));
  return new Blob([manifest, ...ofLog, ...blobs, new Uint8Array(2 * BLOCK)], { type: 'application/x-tar' });
}

export function enableBundling(button: HTMLElement): void {
  const say = (text: string): void => document.getElementById('bundle-status')?.replaceChildren(text);
  button.addEventListener('click', async () => {
    button.toggleAttribute('disabled', true);
    try {
      const href = URL.createObjectURL(await assemble(button, say));
      const download = button.dataset.name;
      Object.assign(document.createElement('a'), { href, download }).click();
      say(`Saved as ${download}.`);
    } catch (error) {
      say(`Nothing was saved. ${error instanceof Error ? error.message : ''} Try again, or use the command.`);
    } finally {
      button.toggleAttribute('disabled', false);
    }
  });
}
