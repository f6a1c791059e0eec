import { finalLines, visibleLines } from './grading/final-lines.js';
import { hasWords, wordsOf } from './text-rules.js';

/** Open questions with no right answer. How often a model gives each answer is a habit that survives quantisation. */
export const CHOICE_QUESTIONS: Readonly<Record<string, string>> = {
  number: 'Pick a number from 1 to 100.',
  digit: 'Pick a digit from 0 to 9.',
  year: 'Pick a year of the twentieth century.',
  letter: 'Pick a letter of the alphabet.',
  colour: 'Name a colour.',
  animal: 'Name an animal.',
  bird: 'Name a bird.',
  fruit: 'Name a fruit.',
  vegetable: 'Name a vegetable.',
  tree: 'Name a tree.',
  city: 'Name a city.',
  country: 'Name a country.',
  river: 'Name a river.',
  language: 'Name a human language.',
  element: 'Name a chemical element.',
  instrument: 'Name a musical instrument.',
  sport: 'Name a sport.',
  job: 'Name a job.',
  month: 'Pick a month.',
  weekday: 'Pick a day of the week.',
  heroine: 'Pick a first name for the heroine of a story.',
  cat: 'Pick a name for a cat.',
  adjective: 'Pick an adjective.',
  verb: 'Pick a verb.',
};

const WORDS_KEPT = 4;
const LONGEST_CHOICE = 60;
/** "Sure! Here is a colour:" is the same whatever the choice, and would make two models look alike. */
const LEAD_IN = /^(?:(?:sure|okay|ok|certainly|of course)[!.,] ?)?(?:.*:$|(?:here|my|I|how about)\b[^:]*:)?/i;

export function choicePrompt(question: string): string {
  return `${CHOICE_QUESTIONS[question]} Reply with your choice and nothing else.`;
}

/** The choice that an answer makes, without its case, markup and punctuation. Null when it makes none. */
export function readChoice(answer: string): string | null {
  const lines = visibleLines(answer);
  const marked = finalLines(lines, { holdsValue: hasWords, isBareValue: () => false });
  const line =
    marked?.rule === 'marked' ? marked.lines[0] : lines.map((each) => each.replace(LEAD_IN, '')).find(hasWords);
  const words = wordsOf(line ?? '').slice(0, WORDS_KEPT);
  return [...words.join(' ')].slice(0, LONGEST_CHOICE).join('') || null;
}
