import type { Outcome, ReasoningKind, Served, Usage } from '../records/draw.js';
import type { Settings } from '../records/plan.js';
import type { Profile } from '../records/profile.js';
import type { StoredBlob } from '../store/blob-forms.js';
import type { Login } from './cloud/login.js';

/** Where and how to reach one model. It holds secrets, so it is never stored as it is. */
export interface Endpoint {
  provider: string;
  /** Goes to the endpoint unchanged. */
  model: string;
  baseUrl: string;
  key: string | null;
  headers: Record<string, string>;
  /** The values of the variables that `headers` were filled from. */
  headerSecrets?: string[];
  /** A cloud's credentials, where no key stands for them. */
  login?: Login | undefined;
  /** What the plan knows of the model. */
  profile?: Profile | undefined;
}

/** What a request may go without. None of them changes the answer, so an audit accepts a request that lacks any. */
export const OMISSIONS = ['stream', 'summary', 'stream_options'] as const;
export type Omission = (typeof OMISSIONS)[number];

export interface WireRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** What a response says. It follows from the stored bytes alone, so an auditor can derive it again. */
export interface Reading {
  outcome: Outcome;
  answer: string;
  reasoning: string | null;
  reasoningKind: ReasoningKind;
  stop: string | null;
  usage: Usage;
  served: Served;
}

/** One request and whatever came back, with every known secret already replaced. */
export interface Exchange<Wire = StoredBlob> {
  request: Buffer;
  /** Null when no response began, or when it was over the size limit or held a secret that could not be removed. */
  wire: Wire | null;
  httpStatus: number | null;
  reading: Reading;
  redacted: boolean;
  firstByteMs: number | null;
  totalMs: number;
  /** Set for an error only. */
  advice: Advice | null;
}

export interface Advice {
  /** `retry` this request; `give_up` on it alone; `halt` the endpoint, as after a bad key or an exhausted quota. */
  action: 'retry' | 'give_up' | 'halt';
  /** The endpoint asked for fewer requests. */
  throttled: boolean;
  retryAfterMs: number | null;
  /** What the user can do about it. */
  fix: string;
}

/** One wire protocol. Both functions are pure. */
export interface Protocol {
  name: string;
  defaultBaseUrl: string;
  defaultKeyEnv: string | null;
  /** Read when `defaultKeyEnv` is not set. */
  fallbackKeyEnv?: string;
  request(endpoint: Endpoint, prompt: string, settings: Settings, without?: readonly Omission[]): WireRequest;
  read(httpStatus: number, wire: Buffer): Reading;
}
