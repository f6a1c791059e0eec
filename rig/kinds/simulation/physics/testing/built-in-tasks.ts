import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packagePath } from '../../../../package-files.js';
import type { AnyCheck } from '../examiner.js';

const PHYSICS_SCRIPT = /(?<=<script id="physics">)[\s\S]*?(?=<\/script>)/;

export interface BuiltInTask {
  id: string;
  prompt: string;
  checkPath: string;
  check: AnyCheck;
  /** Whole pages. */
  good: string;
  wrong: string;
  second: string;
}

/** A good control keeps its physics in one script, apart from its drawing. */
export function physicsScriptOf(page: string): string {
  const [script] = PHYSICS_SCRIPT.exec(page) ?? [];
  if (!script) throw new Error('The page has no <script id="physics">.');
  return script;
}

export function withPhysicsScript(page: string, script: string): string {
  return page.replace(PHYSICS_SCRIPT, () => script);
}

async function builtInTask({ id, prompt }: { id: string; prompt: string }): Promise<BuiltInTask> {
  const read = (name: string): string => readFileSync(packagePath('controls', id, name), 'utf8');
  const good = read('good.html');
  const edit: { find: string; replace: string } = parse(read('wrong.yaml'));
  const checkPath = packagePath('controls', id, 'physics.ts');
  return {
    id,
    prompt,
    checkPath,
    check: (await import(`../../../../../controls/${id}/physics.ts`)).default,
    good,
    wrong: good.replace(edit.find, () => edit.replace),
    second: withPhysicsScript(good, read('second-solution.js')),
  };
}

export function builtInTasks(): Promise<BuiltInTask[]> {
  const suite: { tasks: { id: string; prompt: string }[] } = parse(
    readFileSync(packagePath('rig/suite/builtin/simulations.yaml'), 'utf8'),
  );
  return Promise.all(suite.tasks.map(builtInTask));
}
