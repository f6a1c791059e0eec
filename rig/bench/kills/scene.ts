import assert from 'node:assert/strict';
import { join } from 'node:path';
import { BATCH_KEY } from '../../providers/batch/testing/server.js';
import type { Random } from '../../stats/random.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';
import { type Started, startKeepbench } from '../../testing/command.js';
import { tempFolder } from '../../testing/folders.js';

/** One kind of work, again and again in one store. Each method throws when it finds a fault. */
export interface Victim {
  /** The folders whose first change shows that the command has begun its work. */
  watched: string[];
  /** `next` makes new work even when the last was done and has not been settled. */
  alwaysHasWork?: true;
  /** Sees to it that there is work to do, and gives the command that does it. */
  next(): Promise<string[]>;
  /** Checks what a kill left. False if the work had all been done. */
  wasCutShort(stdout: string): Promise<boolean>;
  /** Finishes the work, and checks that nothing was lost or doubled. */
  settle(): Promise<void>;
}

/** A store, with all that the commands keep outside it. */
export class Scene {
  readonly root = tempFolder();
  readonly folder = join(this.root, 'store');
  readonly cache = join(this.root, 'cache');
  readonly signing = { signingKey: join(this.root, 'key.pem') };
  readonly cleanUps: (() => unknown)[] = [];

  constructor(readonly random: Random) {}

  /** It remembers nothing that an earlier one read or wrote. */
  open(): Promise<Store> {
    return openStore(this.folder);
  }

  start(args: string[], cache = this.cache): Started {
    const env = {
      KEEPBENCH_STORE: this.folder,
      KEEPBENCH_CACHE: cache,
      KEEPBENCH_SIGNING_KEY: this.signing.signingKey,
      KEY: BATCH_KEY,
    };
    return startKeepbench(args, { env });
  }

  /** What a command prints that is left to finish. */
  async output(args: string[], cache?: string): Promise<string> {
    const { status, stdout, stderr } = await this.start(args, cache).finished;
    assert.equal(status, 0, `keepbench ${args.join(' ')}: ${stdout}${stderr}`);
    return stdout;
  }
}
