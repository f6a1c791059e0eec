import { oneLine } from '../../report/printable.js';
import { markdownTable, markdownText, textTable } from '../../report/table.js';
import type { Comparison } from '../comparison.js';
import { type Section, sectionsOf } from './sections.js';

function sectionText({ title, table, notes }: Section): string {
  const lines = [...(table.length > 1 ? textTable(table).split('\n') : []), ...notes.map(oneLine)];
  return [oneLine(title), ...lines].join('\n  ');
}

export function comparisonText(comparison: Comparison): string {
  const verdict = [comparison.headline, ...comparison.reasons].map(oneLine).join('\n  ');
  return [verdict, ...sectionsOf(comparison).map(sectionText)].join('\n\n');
}

function markdownList(items: string[]): string {
  return items.map((item) => `- ${markdownText(item.replaceAll('`', '"'))}`).join('\n');
}

export function comparisonMarkdown(comparison: Comparison): string {
  const sections = sectionsOf(comparison).flatMap(({ title, table, notes }) => [
    `### ${markdownText(title)}`,
    table.length > 1 ? markdownTable(table) : '',
    markdownList(notes),
  ]);
  return [`## ${comparison.headline}`, markdownList(comparison.reasons), ...sections].filter(Boolean).join('\n\n');
}
