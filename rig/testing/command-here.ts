import { Writable } from 'node:stream';
import pLimit from 'p-limit';
import { streams } from '../cli/output.js';
import { runCommandLine } from '../cli/program.js';
import { type CommandOptions, type Finished, HOME, isolatedEnvironment, replaceEnvironment } from './command.js';

// A process has one working folder, one environment and one exit status.
const oneAtATime = pLimit(1);

function into(chunks: Buffer[]): Writable {
  return new Writable({
    write(chunk: Buffer, _, done) {
      chunks.push(chunk);
      done();
    },
  });
}

/**
 * Runs a command line in this process, at a tenth of the cost of starting one. It suits tests of flags, output and
 * statuses. Signals, the built package and all that a library may print need the real command.
 */
export function keepbenchHere(args: string[], { cwd = HOME, env }: CommandOptions = {}): Promise<Finished> {
  return oneAtATime(async () => {
    const before = { cwd: process.cwd(), env: { ...process.env }, exitCode: process.exitCode, streams: { ...streams } };
    const [out, err]: [Buffer[], Buffer[]] = [[], []];
    try {
      process.chdir(cwd);
      replaceEnvironment({ ...isolatedEnvironment(), ...env });
      Object.assign(streams, { out: into(out), err: into(err) });
      process.exitCode = 0;
      await runCommandLine(args);
      const bytes = Buffer.concat(out);
      return { status: Number(process.exitCode), bytes, stdout: String(bytes), stderr: String(Buffer.concat(err)) };
    } finally {
      process.exitCode = before.exitCode;
      Object.assign(streams, before.streams);
      replaceEnvironment(before.env);
      process.chdir(before.cwd);
    }
  });
}
