import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundleRun } from '../../publication/bundle.js';
import { readPublication } from '../../publication/read-publication.js';
import type { Hash } from '../../records/hash.js';
import type { ChatReply, ChatRequest } from '../../samples/chat-server.js';
import { memoryBackend } from '../../store/memory.js';
import { type FilledSlot, readSlots } from '../../store/slots.js';
import { Store } from '../../store/store.js';
import { tempFolder } from '../../testing/folders.js';
import { answerWith, sampleRun } from '../../testing/sample-run.js';
import { type Audit, type AuditOptions, auditArchive } from '../audit.js';

/** One key for all the tests of a process, far from the tester's own. */
export const signing = { signingKey: join(tempFolder(), 'key.pem') };

export interface Sample {
  store: Store;
  run: Hash;
  good: FilledSlot;
  bad: FilledSlot;
  cutOff: FilledSlot;
  failed: FilledSlot;
}

function oneOfEach({ index }: ChatRequest): ChatReply {
  const replies: ChatReply[] = [
    { answer: answerWith('groundwater', 'good', 0), reasoning: 'A sample of reasoning.', pieceSize: 2000 },
    { answer: answerWith('groundwater', 'bad', 1) },
    { answer: answerWith('groundwater', 'good', 2).slice(0, 300), finish: 'length' },
  ];
  return replies[index] ?? { status: 500, body: '{"error":{"message":"A sample failure."}}' };
}

/** An unpublished run from the real pipeline, with one draw that passes, one that fails, a cut-off and an error. */
export async function sampleOfEach(store: Store = new Store(memoryBackend())): Promise<Sample> {
  const run = await sampleRun(store, { draws: 4, reply: oneOfEach });
  const [good, bad, cutOff, failed] = await slotsOf(store, run);
  if (!good || !bad || !cutOff || !failed) throw new Error('The sample run is short of draws.');
  return { store, run, good, bad, cutOff, failed };
}

export async function slotsOf(store: Store, run: Hash): Promise<FilledSlot[]> {
  const slots: FilledSlot[] = [];
  for await (const slot of readSlots(store, run)) slots.push(slot);
  return slots;
}

/** A copy whose changes leave `store` alone. */
export function copyOf(store: Store): Store {
  return new Store(memoryBackend(store.backend));
}

export async function bundleFile(store: Store, run: Hash): Promise<string> {
  const file = join(tempFolder(), 'run.tar');
  await writeFile(file, bundleRun(store, await readPublication(store), run));
  return file;
}

/** An audit by someone who has never seen the archive. */
export function firstAudit(location: string, options: AuditOptions = {}): Promise<Audit> {
  return auditArchive(location, { memory: tempFolder(), ...options });
}

export async function auditRun(store: Store, run: Hash): Promise<Audit> {
  return firstAudit(await bundleFile(store, run));
}

/** Each problem as one line: the check, the verdict, the object and the message. */
export function problemsOf({ checks }: Audit): string[] {
  return checks.flatMap(({ id, problems }) =>
    problems.map(({ verdict, object, message }) => `${id} ${verdict} ${object}: ${message}`),
  );
}
