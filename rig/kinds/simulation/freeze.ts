import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { KeepbenchError } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { readText } from '../../user-files/text-file.js';
import type { FreezeContext, FrozenTask } from '../kind.js';
import { CHALLENGE_CONTROLS } from './controls/challenge.js';
import { controlFile, readControls } from './controls/files.js';
import type { SimulationFields } from './fields.js';
import { challengePrompt } from './frontier/prompt.js';
import { bundlePhysicsCheck, findPhysicsCheck } from './physics/freeze.js';
import { HOOK_PROMPT } from './physics/prompt.js';
import { PHYSICS_FILE, rubricFrom } from './rubric.js';

function existingPath(field: string, path: string, { id, folder }: FreezeContext): string {
  const resolved = resolve(folder, path);
  if (existsSync(resolved)) return resolved;
  const message = `The ${field} of task "${id}" is ${resolved}, which does not exist.`;
  throw new KeepbenchError('bad_suite', message, 'Give a path relative to the suite file.');
}

async function promptOf(fields: SimulationFields, context: FreezeContext): Promise<string> {
  if (fields.promptFile === undefined) return fields.prompt ?? '';
  const path = existingPath('promptFile', fields.promptFile, context);
  const prompt = await readText(path);
  if (prompt.trim() !== '') return prompt;
  throw new KeepbenchError(
    'bad_suite',
    `The prompt of task "${context.id}", ${path}, is empty.`,
    'Write the prompt in it.',
  );
}

/** Reads all that the task refers to into the store, so that scoring never needs the suite's folder again. */
export async function freezeTask(fields: SimulationFields, context: FreezeContext): Promise<FrozenTask> {
  const controlsFolder = join(context.folder, 'controls', context.id);
  const prompt = await promptOf(fields, context);
  const physics = fields.physics ? existingPath('physics', fields.physics, context) : findPhysicsCheck(controlsFolder);
  const rubric = rubricFrom(fields);
  if (rubric.challenge && !physics) {
    const message = `Task "${context.id}" has a scale, and no check to measure its value.`;
    throw new KeepbenchError(
      'bad_suite',
      message,
      `Write controls/${context.id}/physics.ts; see docs/frontier-checks.md.`,
    );
  }

  const files: Record<string, Hash> = {};
  for (const [name, bytes] of await readControls(controlsFolder, rubric.challenge && CHALLENGE_CONTROLS)) {
    files[controlFile(name)] = await context.store.putBlob(bytes);
  }
  if (physics) files[PHYSICS_FILE] = await context.store.putBlob(await bundlePhysicsCheck(physics));
  const hook = rubric.challenge ? challengePrompt(rubric.challenge.budget) : HOOK_PROMPT;
  return { prompt: physics ? `${prompt.trimEnd()}\n\n${hook}` : prompt, rubric, files };
}
