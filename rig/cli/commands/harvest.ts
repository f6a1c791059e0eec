import type { Command } from 'commander';
import { KeepbenchError } from '../../records/errors.js';
import { commonOptions } from '../options.js';

export function define(command: Command): void {
  commonOptions(command.argument('<repo>', 'a git repository'), 'keepbench harvest . --out tasks').action(() => {
    throw new KeepbenchError('usage', 'This version cannot harvest yet.', 'Upgrade keepbench.');
  });
}
