import type { TextRule } from './rubric.js';

/** The words of a line in lower case. A hyphen or an apostrophe neither splits a word nor counts as a letter. */
export function wordsOf(line: string): string[] {
  return (
    line
      .toLowerCase()
      .replace(/(?<=\p{L})['’-](?=\p{L})/gu, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export const hasWords = (line: string): boolean => /[\p{L}\p{N}]/u.test(line);

export function describeRule(rule: TextRule): string {
  switch (rule.rule) {
    case 'includes':
      return `It contains the word "${rule.word}".`;
    case 'avoids':
      return `It never uses the letter "${rule.letter}".`;
    case 'words':
      return `It has exactly ${rule.count} words.`;
    case 'distinct':
      return 'No word appears twice.';
    case 'letters':
      return `It has exactly ${rule.count} letters in all.`;
    case 'occurs':
      return `The letter "${rule.letter}" appears exactly ${rule.count} times.`;
    case 'starts':
      return `Word ${rule.position} starts with "${rule.letter}".`;
    case 'ends':
      return `Word ${rule.position} ends with "${rule.letter}".`;
    case 'length':
      return `Word ${rule.position} has exactly ${rule.count} letters.`;
  }
}

export function meetsRule(words: string[], rule: TextRule): boolean {
  const letters = words.join('');
  switch (rule.rule) {
    case 'includes':
      return words.includes(rule.word);
    case 'avoids':
      return !letters.includes(rule.letter);
    case 'words':
      return words.length === rule.count;
    case 'distinct':
      return new Set(words).size === words.length;
    case 'letters':
      return letters.length === rule.count;
    case 'occurs':
      return letters.split(rule.letter).length - 1 === rule.count;
    case 'starts':
      return words[rule.position - 1]?.startsWith(rule.letter) ?? false;
    case 'ends':
      return words[rule.position - 1]?.endsWith(rule.letter) ?? false;
    case 'length':
      return words[rule.position - 1]?.length === rule.count;
  }
}
