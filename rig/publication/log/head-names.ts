import type { Hash } from '../../records/hash.js';

export const HEADS_PREFIX = 'log/heads/';

export interface Head {
  size: number;
  entry: Hash;
  checkpoint: Hash;
}

export function nameOfHead({ size, entry, checkpoint }: Head): string {
  return `${String(size).padStart(10, '0')}-${entry}-${checkpoint}`;
}

export function headNamed(name: string): Head | null {
  const [, size, entry, checkpoint] = /^(\d{10})-([0-9a-f]{64})-([0-9a-f]{64})$/.exec(name) ?? [];
  return entry && checkpoint ? { size: Number(size), entry, checkpoint } : null;
}
