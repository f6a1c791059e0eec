// Answers an item from its prompt alone, by methods that share nothing with the generators: digit arrays in place of
// BigInt, a walk through the calendar in place of Date, text rewriting for the numerals.

/** Lowest digit first. */
type Digits = number[];

const digitsOf = (text: string, base = 10): Digits => [...text].reverse().map((digit) => Number.parseInt(digit, base));

function written(columns: Digits, base = 10): string {
  let [text, carry] = ['', 0];
  for (let place = 0; place < columns.length || carry > 0; place++) {
    carry += columns[place] ?? 0;
    text = '0123456789ABCDEF'.charAt(carry % base) + text;
    carry = Math.floor(carry / base);
  }
  return text.replace(/^0+(?=.)/, '');
}

function product(left: string, right: string): string {
  const columns: Digits = [];
  for (const [i, a] of digitsOf(left).entries()) {
    for (const [j, b] of digitsOf(right).entries()) columns[i + j] = (columns[i + j] ?? 0) + a * b;
  }
  return written(columns);
}

function sum(terms: string[]): string {
  const columns: Digits = [];
  for (const term of terms)
    for (const [place, digit] of digitsOf(term).entries()) columns[place] = (columns[place] ?? 0) + digit;
  return written(columns);
}

function rebase(text: string, from: number, to: number): string {
  return [...text].reduce((sofar, digit) => {
    const columns = digitsOf(sofar, to).map((value) => value * from);
    return written(columns.with(0, (columns[0] ?? 0) + Number.parseInt(digit, from)), to);
  }, '0');
}

function walkCalendar(start: string, move: number): string {
  let [year = 0, month = 0, day = 0] = start.split('-').map(Number);
  const daysInMonth = (): number => {
    const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
    return [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  };
  for (day += move; day > daysInMonth(); [year, month] = month === 12 ? [year + 1, 1] : [year, month + 1])
    day -= daysInMonth();
  for (; day < 1; day += daysInMonth()) [year, month] = month === 1 ? [year - 1, 12] : [year, month - 1];
  return [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
}

const NUMERALS = '零壹贰叁肆伍陆柒捌玖';
const UNITS = '分角元拾佰仟万拾佰仟亿拾佰仟';

/** Writes every place with its unit, then rewrites the zeros away. */
function inNumerals(fen: string): string {
  return [...fen]
    .map((digit, index) => NUMERALS.charAt(Number(digit)) + UNITS.charAt(fen.length - 1 - index))
    .join('')
    .replace(/零[拾佰仟角分]/g, '零')
    .replace(/零{4}万/, '零')
    .replace(/零+([亿万元])/g, '$1零')
    .replace(/零+/g, '零')
    .replace(/零$/, '')
    .replace(/元$/, '元整');
}

/** Reads from the right, and puts each digit in the place that its unit names. */
function fromNumerals(numeral: string): string {
  const digits = Array.from(UNITS, () => 0);
  let [group, place] = [0, 0];
  for (const character of [...numeral].reverse()) {
    if ('分角元万亿'.includes(character)) group = place = UNITS.indexOf(character);
    else if ('拾佰仟'.includes(character)) place = UNITS.indexOf(character, group);
    else if (NUMERALS.indexOf(character) > 0) digits[place] = NUMERALS.indexOf(character);
  }
  return written(digits);
}

const SOLVERS: [RegExp, (first: string, second: string) => string][] = [
  [/^What is (\d+) \* (\d+)\?/, product],
  [/^What is ([\d +]+)\?/, (terms) => sum(terms.split(' + '))],
  [/letter "(.)" appear in "(.+)"/, (letter, text) => String(text.length - text.replaceAll(letter, '').length)],
  [/string "(\w+)" backwards/, (text) => [...text].reduce((reversed, letter) => letter + reversed, '')],
  [
    /letters of "(\w+)"/,
    (text) =>
      [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => text.replace(new RegExp(`[^${letter}]`, 'g'), '')).join(''),
  ],
  [/0x(\w+) to decimal/, (text) => rebase(text, 16, 10)],
  [/number (\d+) to hexadecimal/, (text) => rebase(text, 10, 16)],
  [/(\d+) days? after ([\d-]+)/, (days, start) => walkCalendar(start, Number(days))],
  [/(\d+) days? before ([\d-]+)/, (days, start) => walkCalendar(start, -Number(days))],
  [
    /^Start on ([\d-]+)\. Go (.+)\./,
    (start, steps) => {
      const moves = [...steps.matchAll(/(forward|back) (\d+)/g)].map(
        ([, way, days]) => Number(days) * (way === 'back' ? -1 : 1),
      );
      return walkCalendar(
        start,
        moves.reduce((net, move) => net + move),
      );
    },
  ],
  [/^Write (\d+)\.?(\d*) yuan/, (yuan, cents) => inNumerals(yuan + (cents || '00'))],
  [/^Add up .*\n([\s\S]+?)\n\n/, (amounts) => inNumerals(sum(amounts.split('\n').map(fromNumerals)))],
];

/** Null for a prompt that has no single right answer. */
export function solve(prompt: string): string | null {
  for (const [pattern, solver] of SOLVERS) {
    const match = pattern.exec(prompt);
    if (match) return solver(match[1] ?? '', match[2] ?? '');
  }
  return null;
}
