/** Where the copy is, inside a sandbox. */
export const WORK = '/keepbench/work';

export interface Mount {
  from: string;
  to: string;
  writable?: boolean;
}

/** One shell command, and all that it may reach. */
export interface Job {
  command: string;
  /** The folder that it starts in and may write to. */
  copy: string;
  /** An empty folder that serves as its home and its /tmp. */
  temp: string;
  mounts: Mount[];
  /** Folders inside those mounts that it must find empty. */
  hidden: string[];
  env: Record<string, string>;
  /** The user's own variables. They stay off the command line, which everyone on the machine can read. */
  secretEnv?: Record<string, string>;
  network: boolean;
  seconds: number;
  memoryMb: number;
  input?: string;
  signal?: AbortSignal;
}

export type Ending = { how: 'exited'; status: number } | { how: 'time' | 'memory' | 'processes' };

export interface JobResult {
  ending: Ending;
  /** Both streams, as they came. */
  log: Buffer;
}

/** How to start a job. */
export interface Launch {
  argv: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** Ends what killing the first process would leave running. */
  stop?(): Promise<void>;
}

export interface Sandbox {
  name: 'bubblewrap' | 'container' | 'none';
  /** `shell` is the argument list that runs the command. */
  launch(job: Job, shell: string[]): Launch;
}

/** The machine failed, so nothing is known about the code. */
export class BrokenCheck extends Error {}

export function succeeded({ ending }: JobResult): boolean {
  return ending.how === 'exited' && ending.status === 0;
}

export function endingText(ending: Ending): string {
  if (ending.how === 'exited') return `exited with status ${ending.status}`;
  return ending.how === 'processes' ? 'started too many processes' : `was stopped at the ${ending.how} limit`;
}
