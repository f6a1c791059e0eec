import { type Mention, mentions, type Reader } from './reader.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MONTH = `(?<month>${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|sept)\\b\\.?`;
const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>\d{4})`;

const SPELLINGS = [
  String.raw`${YEAR} ?[-/.年] ?(?<month>\d{1,2}) ?[-/.月] ?${DAY}[日号]?`,
  `${YEAR}(?<month>[01]\\d)(?<day>[0-3]\\d)`,
  `${MONTH} (?:the )?${DAY}(?:, ?| )${YEAR}`,
  `${DAY}\\.?[ -](?:of )?${MONTH},?[ -]${YEAR}`,
  `${YEAR},?[ -]${MONTH}[ -]${DAY}`,
].map((spelling) => new RegExp(`(?<!\\d)${spelling}(?!\\d)`, 'gi'));

const YEAR_LAST = /(?<!\d)(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?!\d)/g;

/** The second guess in "4 or 5 March 2024", in "4-5 March 2024" and in "2024-03-05 or 06". */
const OTHER_DAY = new RegExp(
  [
    String.raw`(?<![\d/.-])\d{1,2}(?=(?:st|nd|rd|th)?(?: or \d|(?:-| to )\d{1,2}(?:st|nd|rd|th)? [a-z]{3,9},? \d{4}))`,
    String.raw`(?<=\d or (?:[a-z]{3,9} )?)\d{1,2}\b(?!,? \d|[-/. ]\w)`,
  ].join('|'),
  'gi',
);

function iso(year = '', month = '', day = ''): string {
  const named = MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  return [year, String(named || month).padStart(2, '0'), day.padStart(2, '0')].join('-');
}

/** 03/04/2025 is two dates, so it is kept as written and matches neither, unless the line also spells one out. */
function readYearLast(line: string, spelled: Mention[]): Mention[] {
  return mentions(line, YEAR_LAST, ([written, first, second, year]) => {
    if (Number(first) > 12 || Number(first) === Number(second)) return iso(year, second, first);
    if (Number(second) > 12) return iso(year, first, second);
    const readings = [iso(year, first, second), iso(year, second, first)];
    return spelled.find(({ value }) => readings.includes(value))?.value ?? written;
  });
}

export const readDates: Reader = (line) => {
  const spelled = SPELLINGS.flatMap((spelling) =>
    mentions(line, spelling, ({ groups = {} }) => iso(groups.year, groups.month, groups.day)),
  );
  const otherDays = mentions(line, OTHER_DAY, ([day]) => day);
  return [...spelled, ...readYearLast(line, spelled), ...otherDays].sort((a, b) => a.start - b.start);
};
