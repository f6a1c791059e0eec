import { blank, mentions, NAMED_BASE, type Reader, withoutLeadingZeros } from './reader.js';

const SPELLED = String.raw`[\da-f](?: [\da-f](?![\da-z])){2,}`;
const GROUPED = [4, 2, 8].map((size) => `[\\da-f]{1,${size}}(?:[ _:][\\da-f]{${size}}(?![\\da-z]))+`).join('|');
const THOUSANDS = String.raw`\d{1,3}(?:,\d{3})+`;
const HEX = new RegExp(
  String.raw`(?<![\w'’])(?<sign>(?<!\w ?)-)?(?<prefix>0x|#)?(?<digits>${THOUSANDS}|${SPELLED}|${GROUPED}|[\da-f]+)h?(?!\w)`,
  'gi',
);

/** "a", "be" and "face" are words far more often than numbers. */
function isWord(digits: string, rest: string, line: string): boolean {
  if (/\d/.test(digits) || !/[g-z]/i.test(line)) return false;
  const isCapitals = digits === digits.toUpperCase() && digits !== 'A';
  return !isCapitals && /^ (?!(?:in|or)\b)[\w"]/.test(rest);
}

export const readHex: Reader = (line) =>
  mentions(
    blank(line, NAMED_BASE).replace(/\b(be|a) (?=[\dA-F]{2})/g, (word) => ' '.repeat(word.length)),
    HEX,
    (match) => {
      const { sign = '', prefix, digits = '' } = match.groups ?? {};
      const end = match.index + match[0].length;
      if (!prefix && isWord(digits, line.slice(end, end + 5), line)) return null;
      return sign + withoutLeadingZeros(digits.replace(/[ _:,]/g, '')).toUpperCase();
    },
  );
