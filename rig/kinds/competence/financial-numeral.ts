// Amounts are whole fen (hundredths of a yuan), below a million million yuan, where the names of units start to vary.

const DIGITS = '零壹贰叁肆伍陆柒捌玖';
const UNITS_IN_GROUP = ['', '拾', '佰', '仟'];
const GROUPS = ['元', '万', '亿'];
const OPTIONAL_ZERO = '零?';

export const MAX_FEN = 10 ** 14 - 1;

/** The places of an amount's digits: 0 for yuan, 1 for tens, -1 for jiao, -2 for fen. Zeros are left out. */
function nonZeroPlaces(fen: number): { digit: number; place: number }[] {
  const digits = [...String(fen)].map(Number);
  return digits.map((digit, index) => ({ digit, place: digits.length - index - 3 })).filter(({ digit }) => digit > 0);
}

const groupOf = (place: number): number => Math.floor(place / 4);

function unitOf(place: number): string {
  if (place < 0) return place === -1 ? '角' : '分';
  return UNITS_IN_GROUP[place % 4] ?? '';
}

/**
 * Every correct spelling, as the source of a regular expression. A run of zeros is one 零. The People's Bank of China
 * lets it go where the run ends a group, so that the next digit is the first of its own group or the jiao.
 */
function spellings(fen: number): string {
  const places = nonZeroPlaces(fen);
  return places
    .map(({ digit, place }, index) => {
      const next = places[index + 1]?.place ?? Number.NEGATIVE_INFINITY;
      const endsGroup = place >= 0 && groupOf(next) < groupOf(place);
      const endsYuan = place >= 4 && next < 0;
      const skipsZeros = Number.isFinite(next) && place - next > 1;
      const zero = (next + 1) % 4 === 0 ? OPTIONAL_ZERO : '零';
      return [
        DIGITS[digit],
        unitOf(place),
        endsGroup ? GROUPS[groupOf(place)] : '',
        endsYuan ? '元' : '',
        skipsZeros ? zero : '',
      ].join('');
    })
    .join('');
}

/** The usual spelling of an amount, with every optional zero. */
export function writeNumeral(fen: number): string {
  return spellings(fen).replaceAll('?', '') + (fen % 100 === 0 ? '整' : '');
}

const PLACE_VALUES: Record<string, number> = { 拾: 10, 佰: 100, 仟: 1000 };
const FEN_VALUES: Record<string, number> = { 亿: 1e10, 万: 1e6, 元: 100, 角: 10, 分: 1 };

function addUp(numeral: string): number {
  let [total, group, digit] = [0, 0, 0];
  for (const character of numeral) {
    const [placeValue, fenValue] = [PLACE_VALUES[character], FEN_VALUES[character]];
    if (placeValue) [group, digit] = [group + digit * placeValue, 0];
    else if (fenValue) [total, group, digit] = [total + (group + digit) * fenValue, 0, 0];
    else digit = Math.max(0, DIGITS.indexOf(character));
  }
  return total;
}

/** The amount that simplified characters spell, or null when they are no correct spelling of any amount. */
export function readNumeral(written: string): number | null {
  const numeral = written
    .replace(/整$/, '')
    .replace(/^拾/, '壹拾')
    .replace(/^零元零?/, '')
    .replace(/(?<![元角分])$/, '元');
  const fen = addUp(numeral);
  return fen > 0 && fen <= MAX_FEN && new RegExp(`^${spellings(fen)}$`).test(numeral) ? fen : null;
}
