import type { Command } from 'commander';
import { writeStarterSuite } from '../../suite/starter.js';
import { type CommonFlags, commonOptions } from '../options.js';
import { print, printJson, say } from '../output.js';

async function init(folder: string, flags: CommonFlags): Promise<void> {
  const files = await writeStarterSuite(folder);
  if (flags.json) printJson({ files });
  else print(files.join('\n'));
  say(`Next: edit suite.yaml and its controls, then \`keepbench run ${folder} --model PROVIDER/NAME\`.`);
}

export function define(command: Command): void {
  commonOptions(command.argument('<dir>', 'the folder to write'), 'keepbench init my-suite').action(init);
}
