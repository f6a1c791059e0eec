import { type Damage, needsNoSpare } from './inspector.js';

const isLostFromSlot = ({ problem, message }: Damage): boolean =>
  problem === 'missing' && /and runs\/\w+\/slots\//.test(message);

/** What to do about the damage that is left, a sentence for each kind. */
export function adviceOn(damage: Damage[], tried: 'mirror' | 'repair' | null = null): string[] {
  const left = damage.filter(({ repaired }) => !repaired);
  const blobs = left.filter((each) => each.problem !== 'unfinished' && !needsNoSpare(each));
  const restore =
    tried === 'mirror'
      ? 'The mirror cannot mend these. Try a backup of the store with --repair-from.'
      : '`keepbench verify --repair-from MIRROR` restores blobs from a mirror, an export or a backup.';
  return [
    left.some(({ problem }) => problem === 'unfinished') &&
      'Copy again, with the same command: it goes on where it stopped.',
    left.some(needsNoSpare) &&
      '`keepbench repair` rebuilds pointers from the records. They are empty files, which some copiers drop. If a copy into this store was cut short, copy again first.',
    blobs.length > 0 && restore,
    tried !== 'repair' &&
      blobs.some(isLostFromSlot) &&
      'With no backup, `keepbench repair` marks an unpublished draw as lost, so that `resume` draws its slot again.',
  ].filter((sentence) => typeof sentence === 'string');
}
