import type { AnswerKey, ValueForm } from '../rubric.js';
import { describeRule, hasWords, meetsRule, wordsOf } from '../text-rules.js';
import { finalLines, isLabelled, isListed, visibleLines } from './final-lines.js';
import { readDates } from './read-dates.js';
import { readHex } from './read-hex.js';
import { readIntegers } from './read-integers.js';
import { readLetters } from './read-letters.js';
import { readNumerals } from './read-numerals.js';
import type { Reader } from './reader.js';
import { isBareValue, statedValues } from './stated-values.js';

const READERS: Record<ValueForm, Reader> = {
  integer: readIntegers,
  hex: readHex,
  letters: readLetters,
  date: readDates,
  numeral: readNumerals,
};

export interface Grade {
  right: boolean;
  /** How the result was found. */
  rule: 'marked' | 'last_line' | 'no_answer';
  /** What the answer puts forward. More than one is a list of guesses. */
  stated: string[];
  /** The rules that a line of text breaks. */
  broken: string[];
}

const NO_ANSWER: Grade = { right: false, rule: 'no_answer', stated: [], broken: [] };

function gradeValue(lines: string[], key: Extract<AnswerKey, { form: ValueForm }>): Grade {
  const read = READERS[key.form];
  const found = finalLines(lines, {
    holdsValue: (line) => read(line).length > 0,
    isBareValue: (line) => isBareValue(line, read),
  });
  if (!found) return NO_ANSWER;
  const stated = [...new Set(found.lines.flatMap((line) => statedValues(line, read, key.given)))];
  return { right: stated.length === 1 && stated[0] === key.right, rule: found.rule, stated, broken: [] };
}

function gradeText(lines: string[], key: Extract<AnswerKey, { form: 'text' }>): Grade {
  // A list under a whole "Answer: ..." line goes through the rules. Under a bare label, it offers several lines.
  const isStated = lines.some(isLabelled);
  const found = finalLines(lines, { holdsValue: hasWords, isBareValue: (line) => !isStated && isListed(line) });
  if (!found) return NO_ANSWER;
  const offered = found.lines.map((line) => wordsOf(line.replace(/ \([^()]*\)\.?$/, '')).join(' '));
  const stated = [...new Set(offered)];
  const words = wordsOf(stated[0] ?? '');
  const broken = key.rules.filter((rule) => !meetsRule(words, rule)).map(describeRule);
  return { right: stated.length === 1 && broken.length === 0, rule: found.rule, stated, broken };
}

/** Grades a whole answer, which may have its reasoning inline. */
export function grade(answer: string, key: AnswerKey): Grade {
  const lines = visibleLines(answer);
  return key.form === 'text' ? gradeText(lines, key) : gradeValue(lines, key);
}
