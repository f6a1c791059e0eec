/** What a made-up model does. Each protocol's encoder turns it into that protocol's bytes. */
export interface Script {
  answer: string[];
  reasoning: string[];
  /** It reasoned, and the provider withholds the text. */
  hidden: boolean;
  ending: 'finished' | 'cut off' | 'refused';
  /** Reasoning included. */
  outputTokens: number;
}

export const INPUT_TOKENS = 11;
export const HIDDEN_TOKENS = 5;
export const SERVED_MODEL = 'sample-model-2';

export function script(parts: Partial<Script> = {}): Script {
  return { answer: ['Hello', ', world'], reasoning: [], hidden: false, ending: 'finished', outputTokens: 20, ...parts };
}

/** One protocol as its server speaks it, in the shapes that the provider's SDK declares. */
export interface Encoder {
  /** The stream in pieces. `closing` begins with the event that gives the stop reason. */
  stream(script: Script): { opening: string[]; closing: string[] };
  /** The one JSON body of a server that does not stream. */
  whole(script: Script): unknown;
  errorBody(status: number, message: string): unknown;
  errorEvent(message: string): string;
}

export function data(event: unknown): string {
  return `data: ${JSON.stringify(event)}\n\n`;
}

export function named(type: string, fields: object): string {
  return `event: ${type}\n${data({ type, ...fields })}`;
}

export function piecesOf(encoder: Encoder, parts: Partial<Script> = {}): string[] {
  const { opening, closing } = encoder.stream(script(parts));
  return [...opening, ...closing];
}
