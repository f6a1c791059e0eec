import { mentions, type Reader } from './reader.js';

const RUN = '[b-df-hj-np-tv-xz]+(?![a-z\\d])';
const QUOTE = `["'‘’“”]?`;
const BETWEEN = `${QUOTE}(?:, ?| |-)${QUOTE}`;
/** Letter by letter. A vowel among them is part of the string, and makes it wrong. */
const SPELLED = `[a-z](?:${QUOTE}(?:,? and |, ?| ?(?:→|->) ?| |-)${QUOTE}[a-z](?![a-z\\d])){2,}(?!${BETWEEN}${RUN})`;
const STRING = new RegExp(`(?<![a-z\\d]|[a-z]['’])(?:${SPELLED}|${RUN}(?:${BETWEEN}${RUN})*)`, 'gi');

/** Strings of consonants, whole or spelled out with spaces, commas or hyphens. */
export const readLetters: Reader = (line) =>
  mentions(line, STRING, ([written]) => {
    const letters = written.toLowerCase().replace(/ and |[^a-z]/g, '');
    return letters.length > 1 ? letters : null;
  });
