import pMap from 'p-map';
import type { Hash } from '../../records/hash.js';
import { unlessDamaged } from '../../store/damage.js';
import type { Strays } from '../../store/recovery/census.js';
import {
  type LeftRecord,
  type Logged,
  type MissingPointer,
  missingPointers,
} from '../../store/recovery/lost-pointers.js';
import { MIRROR } from '../../store/recovery/unfinished-copies.js';
import { runKeys } from '../../store/runs.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import { foldLog } from '../fold-log.js';
import { nameOfHead } from '../log/head-names.js';
import { HEADS_PREFIX, listHeads } from '../log/heads.js';
import { whileAlone } from '../log/lock.js';
import { findLostHeads } from '../log/lost-heads.js';
import type { Publication } from '../publication.js';
import type { Inspector } from './inspector.js';

export interface StrayFindings {
  /** What the log says once it has all its heads. */
  publication: Publication | null;
  loose: string[];
  left: LeftRecord[];
  lookalikes: number;
}

type Missing = Pick<MissingPointer, 'key' | 'isLost'>;

function loggedRuns(publication: Publication | null): Map<Hash, Logged> {
  const logged = new Map<Hash, Logged>();
  for (const { run, announcedAt, snapshots } of publication?.runs.values() ?? []) {
    const enteredAt = announcedAt ?? snapshots[0]?.publishedAt ?? '';
    logged.set(run, { enteredAt, snapshots: snapshots.map(({ snapshot }) => snapshot) });
  }
  return logged;
}

/** Reports the pointers that the records call for and the store lacks, and writes them if the inspector mends. */
export async function checkStrays(
  inspector: Inspector,
  strays: Strays,
  standing: Publication | null,
): Promise<StrayFindings> {
  const { store, mends } = inspector;
  const findings: StrayFindings = { publication: standing, loose: [], left: [], lookalikes: strays.lookalikes };
  // The records of a mirror come before what they refer to, and its pointers last.
  if (strays.traces.copying.has(MIRROR)) return findings;
  const settle = async ({ key, isLost }: Missing): Promise<void> => {
    if (isLost || mends) await inspector.lostPointer(key, 'what it pointed to is here');
    else findings.loose.push(key);
  };

  if (standing) {
    const { heads, log, left } = await findLostHeads(store, strays, inspector.log);
    findings.left.push(...left);
    const settleHeads = async (): Promise<void> => {
      const listed = await listHeads(store);
      // Another publisher has gone on from where the log stood, and these would fork it.
      const isOvertaken = (listed.at(-1)?.size ?? 0) > standing.size;
      for (const head of heads.filter(({ checkpoint }) => !listed.some((each) => each.checkpoint === checkpoint))) {
        const isNew = head.size > standing.size;
        if (isNew && isOvertaken) continue;
        await settle({ key: HEADS_PREFIX + nameOfHead(head), isLost: !(isNew && strays.traces.isSigning) });
      }
    };
    if (heads.length > 0) await (mends ? whileAlone(store, settleHeads) : settleHeads());
    if (log !== inspector.log) findings.publication = (await unlessDamaged(() => foldLog(store, log))) ?? standing;
    inspector.withdrawn = new Set(findings.publication?.withdrawn.keys());
  }

  // Whether a retirement was signed, only the log can say.
  const signed = new Set(findings.publication?.logBlobs);
  for (const [id, { type }] of strays.records) {
    if (type === 'retirement' && (!standing || signed.has(id))) strays.records.delete(id);
  }
  const { missing, left } = await missingPointers(store, strays, loggedRuns(findings.publication));
  findings.left = findings.left.concat(left);
  // A run is listed last, so that one which a killed repair left half done is not taken for unfinished.
  const isPlan = ({ key }: Missing): boolean => key.startsWith(runKeys.plans);
  await pMap(
    missing.filter((each) => !isPlan(each)),
    settle,
    { concurrency: READS_AT_ONCE },
  );
  await pMap(missing.filter(isPlan), settle, { concurrency: READS_AT_ONCE });
  return findings;
}
