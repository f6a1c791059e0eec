import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { KeepbenchError } from '../../../records/errors.js';
import { type Hash, sha256 } from '../../../records/hash.js';
import { type Fields, FROZEN_FOLDER, frozenPath } from '../freeze.js';
import { PROJECT_FILE } from '../project.js';
import { packTree } from '../tree/pack.js';
import type { Candidate } from './candidate.js';
import type { Description } from './describe.js';

const DRAWS = 5;

/** A suite on disk that is whole after every task, so that an interrupted harvest keeps what it found. */
export class SuiteFolder {
  private readonly tasks: (Fields & Omit<Description, 'instruction'>)[] = [];

  constructor(
    private readonly folder: string,
    private readonly name: string,
  ) {
    if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
      throw new KeepbenchError('bad_input', `${folder} is not an empty folder.`, 'Name a new one with --out.');
    }
  }

  add({ commit, problem, testsDiff, realDiff, show }: Candidate, { instruction: text, ...header }: Description): void {
    const instruction = `instructions/${header.id}.md`;
    const frozen = {
      before: this.pin('before', packTree(problem.before)),
      tests: this.pin('tests', testsDiff),
      solution: this.pin('solution', realDiff),
      ...(problem.project.install ? { manifests: this.pin('manifests', packTree(problem.manifests)) } : {}),
    };
    this.write(instruction, text);
    if (this.tasks.length === 0) {
      this.write(PROJECT_FILE, `# How every task is judged.\n${stringify(problem.project, { lineWidth: 0 })}`);
      this.write('.gitattributes', `${FROZEN_FOLDER}/* -text\n`);
    }
    this.tasks.push({ ...header, commit: commit.id, instruction, show, frozen });
    const suite = stringify({ name: this.name, kind: 'repo', draws: DRAWS, tasks: this.tasks }, { lineWidth: 0 });
    this.write(
      'suite.yaml',
      `# Edit the instructions, tags and \`show\`, and delete the tasks that you do not want.\n${suite}`,
    );
  }

  write(path: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), content);
  }

  private pin(part: keyof Fields['frozen'], bytes: Buffer): Hash {
    const hash = sha256(bytes);
    this.write(frozenPath(part, hash), bytes);
    return hash;
  }
}
