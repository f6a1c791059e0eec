import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { findProgram } from '../sandbox/host-paths.js';
import type { Tree } from '../tree/tree.js';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>()])+/g;
const KERNEL = /^\/(?:dev|proc|sys)(?:\/|$)/;

export interface AgentCommand {
  /** With the user's own files named in full, since it starts in the copy. */
  command: string;
  /** The files and folders of this machine that it names. */
  paths: string[];
  /** Where its first word is installed, if that is a program on PATH. */
  program: string[];
}

const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;

function installationOf(name: string): string[] {
  const launcher = name.includes('/') ? undefined : findProgram(name);
  if (!launcher) return [];
  const real = realpathSync(launcher);
  return [real, real.match(/^.*?\/node_modules(?=\/)/)?.[0] ?? real];
}

/** Finds what an agent's command line names. A relative name that the repository has too means the copy's. */
export function readCommand(written: string, repository: Tree, inContainer: boolean): AgentCommand {
  const paths: string[] = [];
  // A container brings its own programs.
  let program: string[] | undefined = inContainer ? [] : undefined;
  const command = written.replace(WORD, (word) => {
    const text = word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2').replace(/^(?:~|\$HOME)(?=\/)/, homedir());
    if (!program && !/^\w+=/.test(text)) {
      program = installationOf(text);
      // A launcher is often a link, and finds its files only from where it really is.
      if (program[0] && program[0] !== program[1]) return quoted(program[0]);
      if (program[0]) program.push(findProgram(text) ?? program[0]);
    }
    const path = resolve(text);
    const isOwn = isAbsolute(text) || (/\w[./]|^\.\.?\/./.test(text) && !repository.has(text.replace(/^\.\//, '')));
    if (isOwn && !KERNEL.test(path) && existsSync(path) && (isAbsolute(text) || statSync(path).isFile())) {
      paths.push(path);
      return quoted(path);
    }
    // As in --config=/etc/agent.toml, "/my/diffs/$KEEPBENCH_TASK.diff" or sh -c 'cat /my/notes'.
    for (const [, inner = ''] of text.matchAll(/(?:^|[\s=])(\/[^\s$*"';]+)/g)) {
      if (!KERNEL.test(inner) && existsSync(inner)) paths.push(resolve(inner));
    }
    return word;
  });
  return { command, paths, program: program ?? [] };
}
