import { type HtmlDocument, markupReader } from '../../answer-text/documents.js';
import { beginsLine, finder } from '../../answer-text/finder.js';
import { fenceBefore } from '../../answer-text/landmarks.js';

const FIRST_TAG = /<(?:head|body|meta|title|link|style|script|canvas|svg|div|main|section|h1|p|button)(?=[\s>])|<!--/gi;
const BEHAVIOUR = /<(?:script|canvas|svg|style|body)[\s>]/i;

/** Pages without a doctype or an `<html>` tag, which a browser runs all the same. */
export function findFragments(text: string): HtmlDocument[] {
  const read = markupReader(text);
  const nextTag = finder(
    text,
    FIRST_TAG,
    (tag) => beginsLine(text, tag.start) || fenceBefore(text, tag.start) !== null,
  );
  const firstCharacter = text.search(/\S/);
  const fragments: HtmlDocument[] = [];
  for (let tag = nextTag(0); tag.start < Infinity; ) {
    const fence = fenceBefore(text, tag.start);
    // In the midst of prose or of a script, a tag marks no beginning.
    const fragment = fence !== null || tag.start === firstCharacter ? read(tag.start, fence) : null;
    if (fragment && BEHAVIOUR.test(text.slice(fragment.start, fragment.end))) fragments.push(fragment);
    tag = nextTag(Math.max(tag.end, fragment?.end ?? 0));
  }
  return fragments;
}
