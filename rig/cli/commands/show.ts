import { type Command, Option } from 'commander';
import { KeepbenchError } from '../../records/errors.js';
import { sha256, shortId } from '../../records/hash.js';
import { DRAW_PARTS, type DrawPart, readDrawPart } from '../../report/draw-parts.js';
import { resolveDraw } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, streams, writeOut } from '../output.js';

interface Flags extends CommonFlags {
  part?: DrawPart;
}

async function show(store: Store, given: string, { part, json }: Flags): Promise<void> {
  const id = await resolveDraw(store, given);
  const draw = await store.getRecord(id, 'draw');
  if (!part) return printJson({ id, ...draw });
  const bytes = await readDrawPart(store, id, part);
  if (!bytes) {
    const state = draw.reason ? `${draw.status}: ${draw.reason}` : draw.status;
    throw new KeepbenchError('not_found', `Draw ${shortId(id)} (${state}) has no ${part}.`, 'Try --part answer.');
  }
  if (json) return printJson({ id, part, sha256: sha256(bytes), text: String(bytes) });
  // A pipe or a file gets the exact bytes. A terminal would obey the escape codes in them.
  return streams.out.isTTY ? print(String(bytes)) : writeOut(bytes);
}

export function define(command: Command): void {
  command
    .argument('<draw>', "the draw's id, or its start")
    .addOption(new Option('--part <part>', "what to write (default: the draw's record)").choices(DRAW_PARTS));
  commonOptions(command, 'keepbench show 9c1e --part artifact > page.html').action((given: string, flags: Flags) =>
    withStore(flags, (store) => show(store, given, flags)),
  );
}
