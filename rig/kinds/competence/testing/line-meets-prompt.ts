// Reads the rules of a constrained-text prompt from its wording, as patterns, without the grader's code.

const skip = (position: string): string => `^(\\w+ ){${Number(position) - 1}}`;

const PATTERNS: [RegExp, (first: string, second: string) => string][] = [
  [/contains the word "(\w+)"/, (word) => `\\b${word}\\b`],
  [/never uses the letter "(.)"/, (letter) => `^[^${letter}]*$`],
  [/It has exactly (\d+) words/, (count) => `${skip(count)}\\w+$`],
  [/No word appears twice/, () => '^(?!.*\\b(\\w+)\\b.*\\b\\1\\b)'],
  [/exactly (\d+) letters in all/, (count) => `^(\\w ?){${count}}$`],
  [/letter "(.)" appears exactly (\d+)/, (letter, count) => `^[^${letter}]*(${letter}[^${letter}]*){${count}}$`],
  [/Word (\d+) starts with "(.)"/, (position, letter) => skip(position) + letter],
  [/Word (\d+) ends with "(.)"/, (position, letter) => `${skip(position)}\\w*${letter}\\b`],
  [/Word (\d+) has exactly (\d+)/, (position, count) => `${skip(position)}\\w{${count}}\\b`],
];

export function lineMeetsPrompt(line: string, prompt: string): boolean {
  const rules = prompt.split('\n').filter((text) => text.startsWith('- '));
  return rules.every((rule) =>
    PATTERNS.some(([wording, pattern]) => {
      const match = wording.exec(rule);
      return match !== null && new RegExp(pattern(match[1] ?? '', match[2] ?? '')).test(line);
    }),
  );
}
