import { readNumeral, writeNumeral } from '../financial-numeral.js';
import { mentions, type Reader } from './reader.js';

const VARIANTS = {
  貳: '贰',
  貮: '贰',
  參: '叁',
  叄: '叁',
  参: '叁',
  陸: '陆',
  萬: '万',
  億: '亿',
  圓: '元',
  圆: '元',
  正: '整',
};
const SIMPLIFIED = new Map(Object.entries(VARIANTS));

// Everyday numerals are taken in too, so that 壹佰二十元 is one wrong numeral and not a right 壹佰.
const DIGIT = '零壹贰貳貮叁參叄参肆伍陆陸柒捌玖拾〇一二两三四五六七八九十';
const UNIT = '佰仟万萬亿億百千元圆圓角分块毛厘点';
// 参 is a three, but 参考 means "refer to".
const NOT_A_WORD = '(?!参[考见照])';
// Taken in too: a sign, Arabic digits and another currency, which would leave a right amount behind if they were skipped.
const BEFORE = String.raw`(?:负|\d{1,12}[万萬亿億佰仟])?`;
const NEXT = String.raw` ?${NOT_A_WORD}[${DIGIT}${UNIT}]|\d(?=[${UNIT}])|[美日欧港]元`;
const NUMERAL = new RegExp(`${BEFORE}${NOT_A_WORD}[${DIGIT}](?:${NEXT})*(?: ?[整正])?`, 'g');
const FINANCIAL_DIGIT = /[壹贰叁肆伍陆柒捌玖拾]/;

/** Amounts in financial numerals. Every correct spelling becomes the usual one; any other stays as it is. */
export const readNumerals: Reader = (line) =>
  mentions(line, NUMERAL, ([written]) => {
    const numeral = [...written.replaceAll(' ', '')]
      .map((character) => SIMPLIFIED.get(character) ?? character)
      .join('');
    if (!FINANCIAL_DIGIT.test(numeral)) return null;
    const fen = readNumeral(numeral);
    return fen === null ? numeral : writeNumeral(fen);
  });
