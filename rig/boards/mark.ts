/** The attribute that says what a row, a card or a page is about, and the one that names each figure inside it. */
export const SUBJECT_ATTRIBUTE = 'data-subject';
export const FIGURE_ATTRIBUTE = 'data-figure';

/** One thing that a page shows, with the text of every figure that must stand in it. See docs/audit.md. */
export interface Marked {
  /** `KIND/SCOPE` or `KIND/SCOPE/ITEM`. */
  subject: string;
  figures: Map<string, string>;
}

/** A figure that does not apply is anything but a text with something in it. */
export type Texts = Record<string, string | false | null | undefined>;

export function marked(subject: (string | number)[], texts: Texts): Marked {
  const figures = Object.entries(texts).flatMap(([name, text]): [string, string][] => (text ? [[name, text]] : []));
  return { subject: subject.join('/'), figures: new Map(figures) };
}

/** Its words may change from one release to the next. Its numbers may not. */
export function isSentence(name: string): boolean {
  return name.startsWith('sentence');
}
