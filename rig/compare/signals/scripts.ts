// Latin and Greek are missing on purpose: code and formulas use them whatever the language of the prompt.
const SCRIPTS = [
  'Han',
  'Hiragana',
  'Katakana',
  'Hangul',
  'Cyrillic',
  'Arabic',
  'Hebrew',
  'Thai',
  'Devanagari',
  'Bengali',
  'Tamil',
  'Telugu',
  'Kannada',
  'Malayalam',
  'Gujarati',
  'Georgian',
  'Armenian',
];

const PATTERNS: [name: string, pattern: RegExp][] = [
  ...SCRIPTS.map((script): [string, RegExp] => [script, new RegExp(`\\p{Script=${script}}`, 'u')]),
  [
    'another script',
    new RegExp(
      `[^\\P{L}${['Latin', 'Greek', 'Common', ...SCRIPTS].map((script) => `\\p{Script=${script}}`).join('')}]`,
      'u',
    ),
  ],
  ['broken characters', /\uFFFD/],
];

const JAPANESE = ['Han', 'Hiragana', 'Katakana'];

function scriptsIn(text: string): string[] {
  const beyondAscii = text.replace(/\p{ASCII}+/gu, '');
  return PATTERNS.filter(([, pattern]) => pattern.test(beyondAscii)).map(([name]) => name);
}

/** The scripts of `answer` that `prompt` does not use. A stray one is a known sign of a fault in serving. */
export function unexpectedScripts(answer: string, prompt: string): string[] {
  const asked = scriptsIn(prompt);
  const expected = asked.includes('Hiragana') || asked.includes('Katakana') ? [...asked, ...JAPANESE] : asked;
  return scriptsIn(answer).filter((script) => !expected.includes(script));
}
