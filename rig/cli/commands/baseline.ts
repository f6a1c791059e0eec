import type { Command } from 'commander';
import { recordBaseline } from '../../check/baseline.js';
import { MAX_ITEMS } from '../../check/decide/observations.js';
import { DEFAULTS, FEWEST_ITEMS, MAX_CHOICES } from '../../check/sizes.js';
import { type AskingFlags, asking, oneModelOptions, printBaseline, theModel } from '../competence.js';
import type { ModelFlags } from '../model-flags.js';
import { commonOptions, wholeNumber, withStore } from '../options.js';

interface Flags extends AskingFlags, ModelFlags {
  competence: boolean;
  items: number;
  pilotItems: number;
  choices: number;
}

export function define(command: Command): void {
  const { baseline, pilotItems, maxTokens } = DEFAULTS;
  oneModelOptions(command, String(maxTokens))
    .option('--items <n>', 'items to measure', wholeNumber(FEWEST_ITEMS.baseline, MAX_ITEMS), baseline.items)
    .option('--pilot-items <n>', 'items that find the levels', wholeNumber(FEWEST_ITEMS.pilot, MAX_ITEMS), pilotItems)
    .option('--no-competence', 'record only the open choices, for the identity test')
    .option(
      '--choices <n>',
      'answers to each open question, for the identity test',
      wholeNumber(0, MAX_CHOICES),
      baseline.choices,
    );
  commonOptions(command, 'keepbench baseline --model openai/NAME --reasoning-effort medium').action((flags: Flags) => {
    const request = {
      model: theModel(flags),
      items: flags.competence ? flags.items : 0,
      pilotItems: flags.pilotItems,
      choices: flags.choices,
    };
    return withStore(flags, async (store) => {
      printBaseline(await asking(flags, (options) => recordBaseline(store, request, options)), flags);
    });
  });
}
