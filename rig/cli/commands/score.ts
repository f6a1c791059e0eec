import type { Command } from 'commander';
import { loadKind } from '../../kinds/kinds.js';
import { knockOutsIn } from '../../kinds/simulation/knockout/findings.js';
import type { Check, Measure } from '../../records/score.js';
import { measureText } from '../../report/draw-rows.js';
import { oneLine } from '../../report/printable.js';
import { textTable } from '../../report/table.js';
import { attemptedMeasures, passedOn } from '../../report/verdict.js';
import { type ScoredFile, scoreFiles } from '../../run/answer-files.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { type FileFlags, fileOptions } from '../file-flags.js';
import { commonOptions, knockoutOption } from '../options.js';
import { print, printJson } from '../output.js';
import { judging } from '../progress.js';

function evidenceText({ evidence }: Check): string {
  const lines = [...new Set(evidence.flatMap(({ line }) => line ?? []))];
  return `${lines.length > 0 ? `line ${lines.join(', ')}: ` : ''}${evidence[0]?.text.slice(0, 160) ?? ''}`;
}

function measureRows(name: string, measure: Measure): string[][] {
  if (measure.state !== 'scored') return [[`  ${name}`, '', `${measureText(measure)}: ${measure.why}`]];
  const checks = measure.checks.map((check) => [
    `    ${check.id}`,
    `${check.points}/${check.max}`,
    evidenceText(check),
  ]);
  return [
    [
      `  ${name}`,
      measureText(measure),
      [measure.passed ? 'passed' : 'failed', measure.summary, measure.advisory && 'no say in the verdict']
        .filter(Boolean)
        .join(': '),
    ],
    ...checks,
    ...(knockOutsIn(measure) ?? []).map(({ term, finding }) => [`    ${term} at zero`, '', finding]),
  ];
}

function fileText({ file, judgement }: ScoredFile): string {
  if (!judgement) return `${oneLine(file)}: seems cut off, so it has no score.`;
  const rows = Object.entries(judgement.measures).flatMap(([name, measure]) => measureRows(name, measure));
  return `${oneLine(file)} (${judgement.rule})\n${textTable(rows)}`;
}

function fileJson({ file, outcome, judgement }: ScoredFile, names: string[]): object {
  const basis = attemptedMeasures(judgement?.measures ?? {});
  return {
    file,
    ...outcome,
    artifact: judgement?.artifact ?? null,
    rule: judgement?.rule ?? null,
    passed: passedOn(judgement?.measures, basis),
    basis,
    ...Object.fromEntries(names.map((name) => [name, judgement?.measures[name] ?? null])),
  };
}

async function score(files: string[], flags: FileFlags): Promise<void> {
  const store = new Store(memoryBackend());
  const suite = await loadSuite(flags.suite, store, flags.task ? [flags.task] : []);
  const scored = await judging(flags, (options) => scoreFiles(store, suite, files, options));
  const names = (await loadKind(suite.kind)).measures;
  if (flags.json) printJson({ files: scored.map((file) => fileJson(file, names)) });
  else print(scored.map(fileText).join('\n\n'));
}

export function define(command: Command): void {
  commonOptions(knockoutOption(fileOptions(command)), 'keepbench score page.html answer.md --task groundwater').action(
    score,
  );
}
