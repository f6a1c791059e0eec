// A tree as a plain tar file with no times or owners, so that the same files always give the same hash.
import { Header, Parser, Pax } from 'tar';
import { KeepbenchError } from '../../../records/errors.js';
import { type Tree, type TreeFile, unwritablePath } from './tree.js';

const BLOCK = 512;

function entry(path: string, { kind, bytes }: TreeFile): Buffer[] {
  const body = kind === 'link' ? Buffer.alloc(0) : bytes;
  const linkpath = kind === 'link' ? String(bytes) : undefined;
  const type = kind === 'link' ? 'SymbolicLink' : 'File';
  const mode = kind === 'program' ? 0o755 : 0o644;
  const block = Buffer.alloc(BLOCK);
  const isLong = new Header({ path, linkpath, type, mode, size: body.length, mtime: new Date(0) }).encode(block);
  const padding = Buffer.alloc((BLOCK - (body.length % BLOCK)) % BLOCK);
  return [...(isLong ? [new Pax({ path, linkpath }).encode()] : []), block, body, padding];
}

export function packTree(tree: Tree): Buffer {
  const sorted = [...tree].sort(([a], [b]) => (a < b ? -1 : 1));
  return Buffer.concat([...sorted.flatMap(([path, file]) => entry(path, file)), Buffer.alloc(2 * BLOCK)]);
}

export async function unpackTree(packed: Buffer): Promise<Tree> {
  const tree = new Map<string, TreeFile>();
  // The parser takes an packed with no entries for a damaged one.
  if (packed.equals(packTree(tree))) return tree;
  const refusal = (why: string): KeepbenchError =>
    new KeepbenchError('bad_input', `The task's frozen files cannot be used: ${why}.`, 'Harvest the task again.');
  await new Promise<void>((resolve, reject) => {
    const parser = new Parser({ strict: true });
    parser.on('entry', (member) => {
      const parts: Buffer[] = [];
      member.on('data', (part: Buffer) => parts.push(part));
      member.on('end', () => {
        const path = member.path.replace(/^\.\//, '');
        const kind = member.mode & 0o100 ? 'program' : 'file';
        if (member.type === 'File') tree.set(path, { kind, bytes: Buffer.concat(parts) });
        if (member.type === 'SymbolicLink') tree.set(path, { kind: 'link', bytes: Buffer.from(member.linkpath) });
      });
    });
    parser.on('error', (error: Error) => reject(refusal(error.message)));
    parser.on('end', resolve);
    parser.end(packed);
  });
  const unwritable = unwritablePath(tree);
  if (unwritable !== undefined) throw refusal(`${unwritable} would be written outside the copy`);
  return tree;
}
