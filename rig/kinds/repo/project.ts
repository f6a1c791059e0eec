// What a suite's tasks share: the commands that judge a patch, and the files that a patch cannot change.
import * as z from 'zod';
import { YamlFile } from '../../user-files/yaml-file.js';
import { isInside } from './tree/tree.js';

export const PROJECT_FILE = 'project.yaml';

const command = z.string().trim().min(1);
const globs = z.array(z.string().min(1));
const innerPath = z.string().refine(isInside, 'give a path inside the repository, such as node_modules');
const seconds = z.number().positive().max(86_400);

export const projectSchema = z.strictObject({
  install: z.strictObject({ command, folders: z.array(innerPath).min(1).default(['node_modules']) }).optional(),
  build: command.optional(),
  test: command,
  dependencyRule: command.optional(),
  mutation: z.strictObject({ command, tolerance: z.number().min(0).max(100).default(10) }).optional(),
  tests: globs,
  protect: globs.default([]),
  countTests: z.boolean().default(true),
  limits: z
    .strictObject({
      seconds: seconds.default(300),
      mutationSeconds: seconds.default(1800),
      agentSeconds: seconds.default(1800),
      memoryMb: z.int().min(64).default(4096),
    })
    .prefault({}),
  image: z
    .string()
    .regex(/^\w[\w./:@-]*$/, 'give the name of a container image, such as node:22')
    .optional(),
  env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.coerce.string()).default({}),
  files: z.record(innerPath, z.string()).default({}),
});
export type Project = z.infer<typeof projectSchema>;

export function parseProject(text: string, name: string): Project {
  return new YamlFile(name, text, 'bad_suite').validate(projectSchema);
}
