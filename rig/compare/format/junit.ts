import { printable } from '../../report/printable.js';
import type { Comparison } from '../comparison.js';
import { obstacleText } from '../explain.js';
import { type GroupResult, isFailure } from '../verdict/reading.js';
import { comparisonText } from './text.js';

interface Case {
  name: string;
  /** Null when it passed. */
  problem: { element: 'failure' | 'error' | 'skipped'; message: string } | null;
}

/** XML 1.0 cannot hold control characters, lone surrogates or the two non-characters, even as references. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function verdictCase({ verdict, headline, reasons }: Comparison): Case {
  const element = verdict === 'worse' ? 'failure' : 'error';
  const message = [headline, ...reasons].join(' ');
  return { name: 'verdict', problem: verdict === 'not_worse' ? null : { element, message } };
}

/** An area that is neither worse nor cleared must not show as passed. */
function groupCase(group: GroupResult): Case {
  const name = group.area === null ? 'all tasks' : `area ${group.area}`;
  const message = group.obstacles.map((obstacle) => obstacleText(group, obstacle)).join('; ');
  if (group.obstacles.some(isFailure)) return { name, problem: { element: 'failure', message } };
  if (group.verdict === 'not_worse' && !message) return { name, problem: null };
  return { name, problem: { element: 'skipped', message: `Inconclusive: ${message || 'too few draws to clear it'}` } };
}

function caseXml({ name, problem }: Case): string {
  const open = `    <testcase classname="keepbench.compare" name="${xml(name)}"`;
  return problem ? `${open}><${problem.element} message="${xml(problem.message)}"/></testcase>` : `${open}/>`;
}

/** The report is green only when the command exits 0: an inconclusive verdict is an error. */
export function comparisonJunit(comparison: Comparison): string {
  const cases = [verdictCase(comparison), ...[comparison.overall, ...comparison.areas].map(groupCase)];
  const count = (element: string): number => cases.filter(({ problem }) => problem?.element === element).length;
  const totals = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}"`;
  const title = `${comparison.candidate.model} against ${comparison.baseline.model}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="keepbench compare" ${totals}>`,
    `  <testsuite name="${xml(title)}" ${totals} skipped="${count('skipped')}">`,
    ...cases.map(caseXml),
    `    <system-out>${xml(comparisonText(comparison))}</system-out>`,
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}
