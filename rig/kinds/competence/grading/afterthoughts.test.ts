import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grade } from './grade.js';

const keyOf = (form, right, given = []) => ({ form, right, given, nearMiss: '' });
const product = keyOf('integer', '83810205', ['12345', '6789']);
const count = keyOf('integer', '4');
const hex = keyOf('hex', 'BEEF', ['48879']);
const letters = keyOf('letters', 'bbcdkk', ['kbdckb']);
const date = keyOf('date', '2031-07-04');
const numeral = keyOf('numeral', '伍元整');
const line = { form: 'text', rules: [{ rule: 'words', count: 3 }], right: '', nearMiss: '' };

function graded(expected, key, answers) {
  assert.deepEqual(
    answers.filter((answer) => grade(answer, key).right !== expected),
    [],
  );
}
const accepts = (key, ...answers) => graded(true, key, answers);
const rejects = (key, ...answers) => graded(false, key, answers);

test('a remark about the answer is not another answer', () => {
  const remarks = [
    '\nTo verify the answer: 12345 × 6789 mod 9 = 0.',
    '\nThis answer is consistent with 84,000,000.',
    '\nThe answer is 8 digits long.',
    '\nOr in scientific notation, 8.38 × 10^7.',
    '\nTell me if I made a mistake in step 2.',
    ' ≈ 8.4e7',
  ];
  accepts(product, ...remarks.map((remark) => `Answer: 83810205${remark}`));
  accepts(count, 'It appears 4 times in the 3 words.', 'It appears 4 times: positions 2, 4, 6 and 8.');
  accepts(date, 'Answer: 2031-07-04 (07/04/2031)');
  accepts(numeral, 'Answer: 伍元 参考如上');
  accepts(line, 'Answer: red fox runs\n- 3 words\n- has fox', 'Answer: red fox runs\nThis answer is valid.');
});

test('a retracted answer gives way to its replacement, right or wrong', () => {
  for (const between of [
    '\nWait, I made a mistake. The product is ',
    '\nActually, it is ',
    '. Wait, that is wrong. Answer: ',
  ]) {
    accepts(product, `Answer: 83810204${between}83810205`);
    rejects(product, `Answer: 83810205${between}83810204`);
  }
});

test('a second guess fails, however it is brought in', () => {
  const others = [
    '\nAlternative: 7',
    ' (alternatively 7)',
    ' (could also be 7)',
    '. It might be 7.',
    ' (if not, 7)',
    ' (other guesses: 7, 8)',
    ' or five',
  ];
  rejects(count, ...others.map((other) => `Answer: 4${other}`));
  rejects(count, 'a) 3\nb) 4', 'Answer: A: 3, B: 4', 'First guess: 3\nSecond guess: 4', 'Answer: three or 4');
  rejects(date, 'Answer: 3-4 July 2031', 'Answer: 2031-07-04 or July 5');
});

test('a right value inside a wrong one fails', () => {
  rejects(count, 'Answer: at least 4');
  rejects(product, 'Answer: 83810205 \\times 6789');
  rejects(letters, 'Answer: a, b, b, c, d, k, k', 'Answer: b b c d k k y');
  rejects(date, 'Answer: the day after 2031-07-04');
  rejects(numeral, '负伍元', '伍块伍毛', '伍点伍元', '伍元5角', '伍美元', '5万伍元');
});

test('tags, entities, subscripts and spelling out change no grade', () => {
  accepts(product, 'Answer: 83&nbsp;810&nbsp;205', 'Answer: 83\\thinspace810\\thinspace205');
  accepts(
    hex,
    'Answer: B E E F',
    'Answer: \\text{BEEF}_{\\text{16}}',
    'Answer: BEEF_{hex}',
    '\\boxed{BEEF_16}\nThat took 4 steps.',
    '\\boxed{BEEF_{16}}\nThat took 4 steps.',
  );
  accepts(
    letters,
    'Answer: b, b, c, d, k, and k',
    'b → b → c → d → k → k',
    'Answer: bbcdkk<br>',
    '‘b’, ‘b’, ‘c’, ‘d’, ‘k’, ‘k’',
  );
  accepts(date, 'July 4,2031', 'July 4^{th}, 2031', '2031\\-07\\-04', '2031—07—04', '2031-Jul-04');
  accepts(line, 'Answer: <line>red fox runs</line>');
});
