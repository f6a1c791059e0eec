import type { Command } from 'commander';
import { checkEndpoint } from '../../check/check.js';
import { MAX_ITEMS } from '../../check/decide/observations.js';
import { findBaseline } from '../../check/find-baseline.js';
import type { Baseline } from '../../check/findings.js';
import { DEFAULTS, FEWEST_ITEMS, MAX_CHOICES } from '../../check/sizes.js';
import { settingsText } from '../../check/wording.js';
import { shortId } from '../../records/hash.js';
import { oneLine } from '../../report/printable.js';
import type { Store } from '../../store/store.js';
import { type AskingFlags, asking, oneModelOptions, printCheck, theModel } from '../competence.js';
import type { ModelFlags } from '../model-flags.js';
import { amount, commonOptions, wholeNumber, withStore } from '../options.js';
import { say } from '../output.js';

interface Flags extends AskingFlags, ModelFlags {
  baseline?: string;
  archiveKey?: string;
  claimed?: string;
  label?: string;
  competence: boolean;
  items: number;
  choices: number;
}

async function baselineFor(store: Store, model: string, { baseline: given, archiveKey }: Flags): Promise<Baseline> {
  if (given === undefined) return findBaseline(store, { model });
  if (/^[0-9a-f]{1,64}$/i.test(given.trim())) return findBaseline(store, { id: given });
  const { fetchBaseline } = await import('../../check/fetch-baseline.js');
  const { baseline, key, corrections } = await fetchBaseline(given, model, { key: archiveKey });
  say(`The baseline follows from its published draws and scores. The archive is signed by ${key}.`);
  for (const reason of corrections) say(`The baseline has a correction: ${oneLine(reason)}`);
  return baseline;
}

async function check(store: Store, flags: Flags): Promise<void> {
  const model = { ...theModel(flags), label: flags.label?.trim() || undefined };
  const baseline = await baselineFor(store, flags.claimed ?? model.model, flags);
  const official = baseline.model;
  say(
    oneLine(
      `Checking against baseline ${shortId(baseline.run)} of ${official.id}: ${settingsText(official.settings)}.`,
    ),
  );
  const request = { model, baseline, items: flags.competence ? flags.items : 0, choices: flags.choices };
  await printCheck(await asking(flags, (options) => checkEndpoint(store, request, options)), flags);
}

export function define(command: Command): void {
  const { items, choices } = DEFAULTS.check;
  oneModelOptions(command, "the baseline's")
    .option('--claimed <model>', 'the model that it claims to be, if the host has another name for it')
    .option(
      '--baseline <id or url>',
      "a baseline's id, or another archive (default: this store's newest for the model)",
    )
    .option('--label <name>', 'what reports call the endpoint, since its URL is never published')
    .option('--archive-key <key>', 'the key that must have signed that archive')
    .option('--items <n>', 'items to ask', wholeNumber(FEWEST_ITEMS.check, MAX_ITEMS), items)
    .option('--no-competence', 'test identity alone')
    .option(
      '--choices <n>',
      'answers to each open question; 0 skips the identity test',
      wholeNumber(0, MAX_CHOICES),
      choices,
    )
    .option('--require-identity', 'exit 1 on a mismatch, and 4 unless identity is confirmed')
    .option('--budget <dollars>', 'stop before the check could cost more; needs --price', amount);
  commonOptions(
    command,
    'keepbench check --model openai/NAME --base-url https://relay.example/v1 --key-env RELAY_KEY',
    'keepbench check --model openai/cheap --base-url http://127.0.0.1:8000/v1 --claimed openai/NAME --baseline https://bench.example',
  ).action((flags: Flags) => withStore(flags, (store) => check(store, flags)));
}
