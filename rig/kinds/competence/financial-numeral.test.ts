import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { readNumeral, writeNumeral } from './financial-numeral.js';

const spelled = [
  [140_950, '壹仟肆佰零玖元伍角'],
  [600_714, '陆仟零柒元壹角肆分'],
  [168_032, '壹仟陆佰捌拾元零叁角贰分', '壹仟陆佰捌拾元叁角贰分'],
  [1_640_902, '壹万陆仟肆佰零玖元零贰分'],
  [32_504, '叁佰贰拾伍元零肆分'],
  [10_000_000_000, '壹亿元整'],
  [10_000_000_100, '壹亿零壹元整'],
  [1_005_000, '壹万零伍拾元整'],
  [101_000_000_000, '壹拾亿零壹仟万元整', '壹拾亿壹仟万元整'],
];

test('amounts are written the usual way, and read in every allowed way', () => {
  for (const [fen, ...spellings] of spelled) {
    assert.equal(writeNumeral(fen), spellings[0]);
    for (const spelling of spellings) assert.equal(readNumeral(spelling), fen, spelling);
  }
});

test('a missing zero, a spare zero or units out of order spell no amount', () => {
  for (const numeral of [
    '叁佰贰拾伍元肆分',
    '壹万伍拾元整',
    '壹佰零贰拾元整',
    '贰拾壹佰元整',
    '壹亿万元整',
    '壹贰叁元',
    '零',
  ]) {
    assert.equal(readNumeral(numeral), null, numeral);
  }
});

test('reading what was written gives the amount back', () => {
  const digits = fc.array(fc.constantFrom(0, 0, 0, 1, 7), { minLength: 2, maxLength: 13, size: 'max' });
  fc.assert(
    fc.property(digits, (rest) => {
      const fen = Number(`3${rest.join('')}`);
      assert.equal(readNumeral(writeNumeral(fen)), fen);
    }),
    { seed: 8, numRuns: 2000 },
  );
});
