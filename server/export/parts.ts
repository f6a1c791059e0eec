import type { Holdings } from '../holdings/holdings.js';
import { digestOf } from './digest.js';
import type { Inputs, Trace } from './inputs.js';
import type { OutputFolder } from './output-folder.js';

export type KeptParts = Map<string, [trace: Trace, files: string[]]>;

export type Put = (file: string, content: Buffer | string | AsyncIterable<Buffer | string>) => Promise<void>;

/** It may use only these two and what its part's name holds, since nothing else is compared. */
export type MakePart = (holdings: Holdings, put: Put) => Promise<void>;

/** A part is a few files that are made together. It is made again unless its inputs and its files are all as they were. */
export class Parts {
  /** For the next export. */
  readonly kept: KeptParts = new Map();

  constructor(
    private readonly inputs: Inputs,
    private readonly output: OutputFolder,
    private readonly earlier: KeptParts,
  ) {}

  async update(name: string, make: MakePart): Promise<void> {
    const key = digestOf(name);
    const before = this.earlier.get(key);
    if (before && (await this.inputs.stillHolds(before[0])) && (await this.output.keepAll(before[1]))) {
      this.kept.set(key, before);
      return;
    }
    const files = new Set<string>();
    const put: Put = (file, content) => {
      files.add(file);
      return this.output.put(file, content);
    };
    const { trace } = await this.inputs.traced((holdings) => make(holdings, put));
    if (trace) this.kept.set(key, [trace, [...files]]);
  }
}
