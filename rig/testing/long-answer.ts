import type { ChatAnswer } from '../samples/chat-server.js';
import { answerWith } from './sample-run.js';

/** An answer whose reasoning and response are large enough to be kept compressed. `mark` makes both differ. */
export function longAnswer(mark: string | number): ChatAnswer {
  const reasoning = `A long sample of reasoning, ${mark}. `.repeat(2500);
  return { answer: answerWith('groundwater', 'good', mark), reasoning, pieceSize: 500, outputTokens: 50 };
}
