import { Command } from 'commander';
import type { Diagnosis } from '../../doctor/diagnosis.js';
import { type Examination, examine, type Wanted } from '../../doctor/examine.js';
import { splitModel } from '../../providers/model-name.js';
import { EXIT, KeepbenchError } from '../../records/errors.js';
import { oneLine } from '../../report/printable.js';
import { chosenModels, type ModelFlags, modelOptions } from '../model-flags.js';
import { type CommonFlags, commonOptions } from '../options.js';
import { print, printJson } from '../output.js';

interface Flags extends CommonFlags, ModelFlags {
  browser: boolean;
  createBucket?: boolean;
  url?: string;
}

const ENDPOINT_FLAGS = ['--base-url', '--key-env', '--header', '--body'];

function wantedBy(flags: Flags): Wanted {
  if (!flags.model && (flags.baseUrl || flags.keyEnv || flags.header || flags.body)) {
    throw new KeepbenchError('usage', 'An endpoint is tried through one of its models.', 'Add --model PROVIDER/NAME.');
  }
  const models = chosenModels(flags).map(({ model, baseUrl, keyEnv, headers }) => {
    const { provider, name } = splitModel(model);
    return { provider, model: name, baseUrl, keyEnv, headers };
  });
  const store = { location: flags.store, createBucket: flags.createBucket ?? false };
  const { url, body } = flags;
  if (url === undefined) return { store, browser: flags.browser, models, body };
  // A deployment is tried from any machine, which need not have a store or a browser.
  return { url, store: flags.store || flags.createBucket ? store : undefined, models, body };
}

function linesOf(diagnosis: Diagnosis): string[] {
  const line = `  ${diagnosis.state.padEnd(8)} ${diagnosis.check}: ${oneLine(diagnosis.detail)}`;
  return diagnosis.state === 'ok' ? [line] : [line, `           Next: ${oneLine(diagnosis.fix)}`];
}

async function doctor(flags: Flags): Promise<void> {
  const examinations: Examination[] = [];
  for await (const examination of examine(wantedBy(flags))) {
    examinations.push(examination);
    const { part, name, checks } = examination;
    if (!flags.json) print([`${part} ${oneLine(name)}`, ...checks.flatMap(linesOf)].join('\n'));
  }
  const checks = examinations.flatMap(({ checks, ...subject }) => checks.map((check) => ({ ...subject, ...check })));
  const sound = checks.every(({ state }) => state !== 'failed');
  if (flags.json) printJson({ ok: sound, checks });
  process.exitCode = sound ? EXIT.done : EXIT.saidNo;
}

export function define(command: Command): void {
  command
    .option('--create-bucket', "create the store's bucket if it is missing")
    .option('--no-browser', 'leave the browser out')
    .option('--url <url>', 'fetch a real artifact from this site and judge its headers, in place of the local checks')
    .option('--model <provider/name...>', 'send each model one request with a tiny token limit');
  for (const option of modelOptions(new Command()).options) {
    if (ENDPOINT_FLAGS.includes(option.long ?? '')) command.addOption(option);
  }
  commonOptions(
    command,
    'keepbench doctor --store s3://bench/runs --create-bucket',
    'keepbench doctor --model openai/NAME --base-url http://127.0.0.1:8080/v1',
    'keepbench doctor --url https://bench.example.org',
  ).action(doctor);
}
