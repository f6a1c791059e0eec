import { readdirSync, readFileSync } from 'node:fs';

export const MAX_PROCESSES = 512;

export interface Usage {
  pids: number[];
  memoryMb: number;
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    // It has just ended.
    return '';
  }
}

/** A process and all that descend from it. In a sandbox, orphans stay in that family. Empty where there is no /proc. */
export function usageOf(root: number): Usage {
  if (process.platform !== 'linux') return { pids: [], memoryMb: 0 };
  const children = new Map<number, number[]>();
  for (const name of readdirSync('/proc').filter((entry) => /^\d+$/.test(entry))) {
    const stat = readProc(`${name}/stat`);
    // The name in brackets may hold anything. The state and the parent follow it.
    const parent = Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2]);
    children.set(parent, [...(children.get(parent) ?? []), Number(name)]);
  }
  const family = new Set([root]);
  for (const pid of family) for (const child of children.get(pid) ?? []) family.add(child);
  const sizes = [...family].flatMap((pid) => [
    ...readProc(`${pid}/status`).matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm),
  ]);
  return { pids: [...family], memoryMb: sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0) / 1024 };
}
