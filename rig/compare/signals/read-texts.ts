import pMap from 'p-map';
import { splitInlineReasoning } from '../../kinds/inline-reasoning.js';
import { codeOf } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { Answered, Side } from '../side.js';
import { unexpectedScripts } from './scripts.js';

/** Answers read on each side. More would cost time, and hardly move a mean. */
export const TEXTS_READ = 2000;

/** What the text of one draw shows. */
export interface TextFacts {
  draw: Hash;
  task: string;
  /** In characters, without inline reasoning. */
  answerLength: number;
  /** Of the file or the diff; null when there is none. */
  artifactLength: number | null;
  scripts: string[];
}

async function textOf(store: Store, hash: Hash | null): Promise<string | null> {
  try {
    return hash && (await store.getBlob(hash)).toString('utf8');
  } catch (error) {
    if (codeOf(error) === 'withdrawn') return null;
    throw error;
  }
}

async function factsOf(store: Store, draw: Answered, system: string): Promise<TextFacts[]> {
  const [answer, prompt, artifact] = await Promise.all(
    [draw.answer, draw.prompt, draw.artifact].map((hash) => textOf(store, hash)),
  );
  if (typeof answer !== 'string' || typeof prompt !== 'string') return [];
  const { visibleText } = splitInlineReasoning(answer);
  // The bytes of a binary file in a diff decode to letters of any script.
  const scripts = visibleText.includes('\0') ? [] : unexpectedScripts(visibleText, system + prompt);
  return [
    {
      draw: draw.id,
      task: draw.task,
      answerLength: visibleText.length,
      artifactLength: artifact?.length ?? null,
      scripts,
    },
  ];
}

/** Withdrawn answers are left out. */
export async function readTexts(store: Store, side: Side): Promise<TextFacts[]> {
  const system = side.model.settings.system ?? '';
  const read = (draw: Answered): Promise<TextFacts[]> => factsOf(store, draw, system);
  return (await pMap(side.answered.slice(0, TEXTS_READ), read, { concurrency: READS_AT_ONCE })).flat();
}
