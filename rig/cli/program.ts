import { Command, CommanderError } from 'commander';
import { onIndexing } from '../indexing/progress.js';
import { VERSION } from '../package-files.js';
import { loadDotEnv } from '../providers/dot-env.js';
import { EXIT } from '../records/errors.js';
import { COMMANDS } from './command-list.js';
import { reportFailure } from './failure.js';
import { say, streams } from './output.js';

/** `--store` and `--json` belong to every command, and people also type them before its name. */
function commandFirst(args: string[]): string[] {
  let index = 0;
  while (/^--(json|store)(=|$)/.test(args[index] ?? '')) index += args[index] === '--store' ? 2 : 1;
  return index < args.length
    ? [...args.slice(index, index + 1), ...args.slice(0, index), ...args.slice(index + 1)]
    : args;
}

async function parse(args: string[]): Promise<void> {
  const program = new Command('keepbench')
    .description('A benchmark rig for language models that keeps the evidence.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: (text) => streams.out.write(text), writeErr: (text) => streams.err.write(text) })
    .addHelpText(
      'after',
      '\nExample:\n  keepbench run simulations --model openai/NAME --task groundwater\n  keepbench serve',
    );
  program.showHelpAfterError('Next: `keepbench --help` lists the commands.');
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).summary(summary).description(summary);
    command.showHelpAfterError(`Next: \`keepbench ${name} --help\` shows how to use it.`);
    // Only the command in use is loaded, which keeps start-up short.
    if (name === wanted) (await load()).define(command);
  }
  loadDotEnv();
  onIndexing(say);
  await program.parseAsync(args, { from: 'user' });
}

/** Runs one command line, and leaves its status in `process.exitCode`. */
export async function runCommandLine(args: string[]): Promise<void> {
  try {
    await parse(commandFirst(args));
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    else process.exitCode = await reportFailure(error);
  }
}
