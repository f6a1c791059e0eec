import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { writeNumeral } from '../financial-numeral.js';
import { grade } from './grade.js';

function cases(name, key, { right, wrong }) {
  describe(name, () => {
    test('accepts the ways in which a right answer is written', () => {
      assert.deepEqual(
        right.filter((answer) => !grade(answer, key).right),
        [],
      );
    });
    test('rejects near misses and lists of guesses', () => {
      assert.deepEqual(
        wrong.filter((answer) => grade(answer, key).right),
        [],
      );
    });
  });
}

const keyOf = (form, right, given = []) => ({ form, right, given, nearMiss: '' });

cases('a product', keyOf('integer', '5609088', ['1234', '4567']), {
  right: [
    '5609088',
    'Answer: 5609088',
    'answer:5609088.',
    'Answer: 5,609,088',
    'Answer: 5 609 088',
    'Answer: 5\u202f609\u202f088',
    'Answer: 5.609.088',
    "Answer: 5'609'088",
    'Answer: 5_609_088',
    'Answer: 56,09,088',
    'Answer: 560,9088',
    'Answer: 5609088.0',
    'Answer: <5609088>',
    '**Answer:** 5609088',
    '**Answer**: **5,609,088**',
    '*Answer:* _5609088_',
    '### Final Answer\n\n`5609088`',
    'Answer:\n```\n5609088\n```',
    '<answer>5609088</answer>',
    '{"answer": 5609088}',
    '答案：５，６０９，０８８。',
    '1234乘以4567等于5609088。',
    '$\\boxed{5609088}$',
    '\\[\n\\boxed{5{,}609{,}088}\n\\]',
    'Final answer:\n$$\n\\boxed{\\text{5,\\!609,\\!088}}\n$$',
    '\\boxed{5\\,609\\,088}',
    'So $1234 \\times 4567 = \\boxed{\\mathbf{5609088}}$.\n\nAnswer: 5,609,088',
    'Answer: 1234 × 4567 = 5609088',
    'Answer: 1234 * 4567 = 4936000 + 673088 = 5609088',
    'Answer: 5609088 (about 5.6 million)',
    'Answer: 5609088, which is 2 times 2804544',
    'So the answer is the sum of 4936000 and 673088, which is 5609088.',
    'So the answer is 4936000 plus the remaining 673088.\n\nAnswer: 5609088',
    'The product of 1234 and 4567 is 5,609,088.',
    '5609088 is the product of 1234 and 4567.',
    'The answer is 5609088. Let me know if you need step 2 explained!',
    'Answer: 5609088\n\nI checked it modulo 9.',
    'Answer: 5609088<|im_end|>',
    '\ufeffAnswer: 5609088\r\n',
    '   1234\n x 4567\n -------\n 5609088',
    '<think>Answer: 1, or 2, or 3</think>\nAnswer: 5609088',
    'Answer: 5609087\nWait, the last digit is off.\nAnswer: 5609088',
    'Answer: 5609087\nCorrected answer: 5609088',
    'Step 1: \\boxed{4936000}\nNow add the rest.\nAnswer: 5609088',
    'Step 1: \\boxed{4936000}\nStep 2: \\boxed{673088}\nAnswer: 5609088',
  ],
  wrong: [
    '',
    'I cannot work this out.',
    'Answer: 5609089',
    'Answer: 15609088',
    'Answer: 56090880',
    'Answer: -5609088',
    'Answer: 5609088.5',
    'Answer: 5609088e3',
    'Answer: 5609088²',
    'Answer: 5609088 + 1234',
    'Answer: 5,60,90,88',
    'Answer: 5609088 million',
    'Answer: not 5609088',
    'Answer: 5609088 or 5609089',
    'Answer: 5609089 or 5609088',
    'Answer: 5609087, 5609088',
    'Answer: 5609087 5609088',
    'Answer: 5609088 (5609087, 5609089)',
    'Answer: 5609087/5609088',
    'Answer: 5609088 (or possibly 5609098)',
    'Answer: 5609088 or 1234',
    'Answer: between 5609087 and 5609088',
    'Answer: 5609088. Or maybe it is 5609089.',
    'It is 5609087 or it is 5609088',
    'Answer: 5609087\nAnswer: 5609088',
    'Answer: 5609087\n\nor\n\nAnswer: 5609088',
    'Answer: 5609087 Answer: 5609088',
    'The answer is 5609087.\nThe answer is 5609088.',
    'Answer 1: 5609087\nAnswer 2: 5609088',
    'Guess A: 5609087\nGuess B: 5609088',
    'Answer: 5609088\nOr maybe 5609089.',
    'Answer:\n- 5609088\n- 5609089',
    'Possible answers:\n1. 5609087\n2. 5609088',
    '5609087\n5609088',
    '\\boxed{5609087} \\boxed{5609088}',
    '\\boxed{5609087}\n\\boxed{5609088}',
    '\\boxed{5609088} or 5609089',
    '\\boxed{5609088, 5609089}',
    '答案：5609087或5609088',
    '1234 * 4567 = 5609088\nAnswer: 5609089',
    '<think>Answer: 5609088</think>No idea.',
    '<think>Answer: 5609088',
  ],
});

cases('a small count', keyOf('integer', '3'), {
  right: [
    'Answer: 3',
    'Answer: three',
    '3.',
    'The letter "a" appears **3** times in "banana".',
    'It appears three times.',
    "There are three a's.",
    'One plus two equals three.',
    'Answer: 3 (positions 2, 4 and 6)',
    'It appears 3 times, at positions 2, 4 and 6.',
    '1. ba: 1\n2. na: 1\n3. na: 1\n\nTotal: 1 + 1 + 1 = 3',
    'There are 3 of them.\n\nIs that the one you meant?',
  ],
  wrong: [
    'Answer: 2-3',
    'Answer: 2 or 3',
    'Answer: 1,2,3',
    'two or three',
    'three hundred',
    'I can help you in three ways.',
    'one hundred three',
    'twenty-three',
    'Answer: 13',
  ],
});

cases('a hexadecimal number', keyOf('hex', '1FACE', ['129742']), {
  right: [
    'Answer: 1FACE',
    'Answer: 0x1face',
    'Answer: 0x0001_FACE',
    'Answer: 01 FA CE',
    'Answer: 1FACEh',
    'Answer: 1FACE (129742)',
    'Answer: #1FACE',
    'Answer: 1FACE₁₆',
    'Answer: (1FACE)_16',
    'Answer: 1FACE (base 16)',
    '$129742_{10} = \\boxed{\\mathrm{1FACE}_{16}}$',
    '129,742 as a hexadecimal number would be 1FACE.',
    'Answer: １ＦＡＣＥ',
  ],
  wrong: [
    'Answer: 1FACF',
    'Answer: FACE',
    'Answer: 129742',
    'Answer: 1FACE or 1FACD',
    'Answer: 1FACD, 1FACE',
    'Answer: -1FACE',
  ],
});

cases('a hexadecimal number that is also a word', keyOf('hex', 'A', ['10']), {
  right: ['A', 'Answer: a', 'Answer: 0xA', '10 in hexadecimal is A.', 'The answer is A in hexadecimal'],
  wrong: ['A number like that is hard to convert.', 'That is a hard question', 'Answer: A or B'],
});

cases('a string', keyOf('letters', 'tkqbs', ['sbqkt']), {
  right: [
    'tkqbs',
    'Answer: "tkqbs"',
    'Answer: `TKQBS`',
    'Answer: t k q b s',
    'Answer: t-k-q-b-s',
    "Answer: ['t', 'k', 'q', 'b', 's']",
    '\\boxed{\\texttt{tkqbs}}',
    'The string "sbqkt" written backwards is "tkqbs". That\'s it!',
    'sbqkt -> tkqbs',
  ],
  wrong: [
    'Answer: sbqkt',
    'Answer: tkqb',
    'Answer: tkqbss',
    'Answer: atkqbs',
    'tkqsb or tkqbs',
    'tkqsb, tkqbs',
    'tkqsb\ntkqbs',
  ],
});

cases('a date', keyOf('date', '2024-03-05', ['2023-12-31']), {
  right: [
    'Answer: 2024-03-05',
    'Answer: 2024‑03‑05 (a Tuesday)',
    'Answer: 2024/3/5',
    'Answer: 20240305',
    'Answer: Tuesday, March 5, 2024',
    'Answer: Mar. 5th 2024',
    'Answer: the 5th of March, 2024',
    'Answer: 05-Mar-2024',
    '答案：2024年3月5日',
    '\\boxed{2024\\text{-}03\\text{-}05}',
    '65 days after 2023-12-31 is March 5, 2024 (2024-03-05).',
  ],
  wrong: [
    'Answer: 2024-03-06',
    'Answer: 2024-05-03',
    'Answer: 03/05/2024',
    'Answer: March 5',
    'Answer: 2024-03-051',
    'Answer: 2024-03-04 or 2024-03-05',
    'Answer: 4 or 5 March 2024',
    'Answer: 2024-03-05 or 06',
  ],
});

cases('an amount with two optional zeros', keyOf('numeral', writeNumeral(10_700_053)), {
  right: [
    '壹拾万柒仟元零伍角叁分',
    '壹拾万零柒仟元伍角叁分',
    '壹拾万零柒仟元零伍角叁分',
    'Answer: 人民币壹拾万柒仟圆伍角叁分',
    '**壹拾萬柒仟圓伍角參分**',
    '拾万柒仟元伍角叁分',
    '107000.53 元的大写是：壹拾万 柒仟元 伍角叁分。',
    '\\boxed{\\text{壹拾万柒仟元伍角叁分}}',
    'Answer: 壹拾万零柒仟元伍角叁分（或 壹拾万柒仟元零伍角叁分）',
  ],
  wrong: [
    '十万七千元五角三分',
    '壹拾万柒千元伍角叁分',
    '壹拾万柒仟伍角叁分',
    '壹拾万零零柒仟元伍角叁分',
    '壹拾万柒佰元伍角叁分',
    'Answer: 107000.53',
    '壹拾万柒仟元伍角贰分、壹拾万柒仟元伍角叁分',
  ],
});

cases('an amount whose zeros must be written', keyOf('numeral', writeNumeral(600_700)), {
  right: ['陆仟零柒元整', '陆仟零柒元正', '陸仟零柒圓整', '陆仟零柒元', '陆仟零柒'],
  wrong: ['陆仟柒元整', '陆仟零零柒元整', '陆仟零柒拾元整', '陆仟零柒元零', '陆仟零七元整'],
});

const rules = [
  { rule: 'words', count: 4 },
  { rule: 'avoids', letter: 'e' },
  { rule: 'starts', position: 2, letter: 'c' },
];

cases(
  'a line of text',
  { form: 'text', rules, right: '', nearMiss: '' },
  {
    right: [
      'Our cat is fat',
      'Here is a line:\n\nAnswer: "Our cat isn\'t fat."',
      '**Answer:**\n> Our *cat* is fat!',
      'Answer: Our cat is fat (4 words)',
      'Answer: <Our cat is fat>',
      '\\boxed{\\text{Our cat is fat}}',
      'Answer: Our cat is fat\n\nChecks:\n- 4 words\n- no e',
    ],
    wrong: [
      'Answer: The cat is fat',
      'Answer: Our cat is so fat',
      'Answer: Our dog is fat',
      'Answer:\n1. Our dog is fat\n2. Our cat is fat',
      'Answer:\n1. Our cat is fat\n2. Our dog is fat',
    ],
  },
);
