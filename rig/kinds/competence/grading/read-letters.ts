import { mentions, type Reader } from './reader.js';

const RUN = '[b-df-hj-np-tv-xz]+(?![a-z\\d])';
const BETWEEN = `["']?(?:, ?| |-)["']?`;
const STRING = new RegExp(`(?<![a-z\\d]|[a-z]['’])${RUN}(?:${BETWEEN}${RUN})*`, 'gi');

/** Strings of consonants, whole or spelled out with spaces, commas or hyphens. */
export const readLetters: Reader = (line) =>
  mentions(line, STRING, ([written]) => {
    const letters = written.toLowerCase().replace(/[^a-z]/g, '');
    return letters.length > 1 ? letters : null;
  });
