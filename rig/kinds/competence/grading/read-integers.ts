import { blank, mentions, NAMED_BASE, type Reader, withoutLeadingZeros } from './reader.js';

const GROUPED = [
  String.raw`\d{1,3}(?<separator>[,.'’_ ])\d{3}(?:\k<separator>\d{3})*`,
  String.raw`\d{1,2}(?:,\d{2})+,\d{3}`, // as in India
  String.raw`\d{1,4}(?:[, ]\d{4})+`, // as in China
].join('|');

const NUMBER = new RegExp(
  String.raw`(?<![\da-z])(?<sign>(?<![\w)] ?)-)?(?<whole>(?:${GROUPED})(?!\d)|\d+)(?<fraction>\.\d+)?(?<scale> (?:thousand|[mb]illion|trillion))?(?![\da-z])`,
  'gi',
);

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const TIMES = ['once', 'twice', 'thrice'];
const BELOW_HUNDRED = `(?:${TENS.join('|')})(?:[ -](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.join('|')}`;
/** A number in words is a result where it ends its clause or counts letters. In "one line" it is not. */
const AS_A_RESULT = String.raw`(?= ?[^\w ]|$| (?:or|times?|occurrences?|instances?|[a-z]['’]?s?)\b)`;
const IN_WORDS = new RegExp(`\\b(?:(?:${BELOW_HUNDRED})${AS_A_RESULT}|(?:${TIMES.join('|')})\\b)`, 'gi');

/** The pronoun, and numbers too long to be written in words. */
const NOT_READ = /\b(?:the|this|that|each|which|another|one by) one\b|\b[a-z-]{1,14} (?:hundred|thousand)\b[a-z -]*/gi;

function wordValue(word: string): number {
  if (TENS.includes(word)) return 20 + 10 * TENS.indexOf(word);
  if (TIMES.includes(word)) return 1 + TIMES.indexOf(word);
  return SMALL.indexOf(word);
}

/** Whole numbers in digits, with any usual separator. Words count in a line with no digits, or as another guess. */
export const readIntegers: Reader = (line) => {
  const inDigits = mentions(blank(line, NAMED_BASE), NUMBER, ({ groups = {} }) => {
    const fraction = /^\.0+$/.test(groups.fraction ?? '') ? '' : (groups.fraction ?? '');
    const whole = withoutLeadingZeros((groups.whole ?? '').replace(/\D/g, ''));
    return [groups.sign, whole, fraction, groups.scale].join('');
  });
  const inWords = mentions(blank(line, NOT_READ), IN_WORDS, ([words]) => {
    const values = words.toLowerCase().split(/[ -]/).map(wordValue);
    return String(values.reduce((total, value) => total + value));
  });
  if (inDigits.length === 0) return inWords;
  const guesses = inWords.filter(
    ({ start, end }) =>
      /\d or $/.test(line.slice(Math.max(0, start - 5), start)) || /^ or \d/.test(line.slice(end, end + 5)),
  );
  return [...inDigits, ...guesses].sort((a, b) => a.start - b.start);
};
