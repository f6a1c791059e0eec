import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { extract } from 'tar';
import { tempFolder } from '../testing/folders.js';

export type RunRole = 'browser' | 'rescored' | 'imported' | 'repo' | 'baseline' | 'check' | 'halfFinished';
export type DrawRole = 'passing' | 'wrongPhysics' | 'pinned' | 'retried' | 'cutOff' | 'error' | 'withdrawn';

/** What the first release printed for `keepbench ...args --store STORE`. */
export interface Printed {
  args: string[];
  status: number;
  stdout: string;
}

interface Contents {
  /** The verifier key, as `audit --key` takes it. */
  key: string;
  siteUrl: string;
  artifactUrl: string;
  /** The name that `compare --name` gave to the careful model of the `browser` run. */
  baselineName: string;
  runs: Record<RunRole, string>;
  /** Draws of the `browser` run, but for `error`, which is in `rescored`. */
  draws: Record<DrawRole, string>;
  printed: Printed[];
  /** The export's files, such as `site/runs/index.html`, before the `rescored` run had browser scores. */
  filesBeforeRescore: string[];
}

export interface Released extends Contents {
  store: string;
  /** Holds `site` and `artifacts`. */
  exported: string;
  site: string;
  artifacts: string;
  /** The PEM file of the throw-away key that signs the log. */
  signingKey: string;
}

const FIXTURE = new URL('fixtures/format-1.tar.br', import.meta.url);

/** A fresh copy of the first release's store and export, free to be changed, and removed when the process ends. */
export function unpack(): Released {
  const folder = tempFolder();
  extract({ cwd: folder, sync: true, strict: true }).end(brotliDecompressSync(readFileSync(FIXTURE)));
  const contents: Contents = JSON.parse(readFileSync(join(folder, 'contents.json'), 'utf8'));
  return {
    ...contents,
    store: join(folder, 'store'),
    exported: join(folder, 'export'),
    site: join(folder, 'export', 'site'),
    artifacts: join(folder, 'export', 'artifacts'),
    signingKey: join(folder, 'throw-away-signing-key.pem'),
  };
}
