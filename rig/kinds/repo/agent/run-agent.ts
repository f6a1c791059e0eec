import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../records/errors.js';
import type { TaskRecord } from '../../../records/plan.js';
import type { AgentContext, AgentResult } from '../../kind.js';
import { MAX_ANSWER_BYTES } from '../edits/read-edits.js';
import { FILES, openProblem, rubricSchema, taskFile } from '../problem.js';
import { HOW_IT_IS_JUDGED } from '../prompt.js';
import { chooseSandbox } from '../sandbox/choose.js';
import { endingText } from '../sandbox/job.js';
import { withoutSecrets } from '../sandbox/log.js';
import { withWorkspace } from '../sandbox/workspace.js';
import { diffTrees } from '../tree/diff.js';
import { readCommand } from './command-paths.js';
import { grantsFor } from './grants.js';
import { failure, outcomeOf } from './outcome.js';
import { readCopy, startHistory } from './read-copy.js';

const INSTRUCTION_FILE = '/keepbench/instruction.md';
/** Linux refuses a variable of 128 KiB. */
const LONGEST_VARIABLE_BYTES = 100_000;
const NOTHING = Buffer.alloc(0);
const GRANTS_HINT =
  'It has no network, keys or files but those of KEEPBENCH_AGENT_NETWORK=1, KEEPBENCH_AGENT_ENV and KEEPBENCH_AGENT_FILES.';

/** Lets a command line work in a copy of the parent commit. Its answer is the diff that it leaves. */
export async function runAgent(
  task: TaskRecord,
  { store, command, unsandboxed, signal }: AgentContext,
): Promise<AgentResult> {
  const problem = await openProblem(task, store);
  const { commit, project } = rubricSchema.parse(task.rubric);
  const instruction = `${await taskFile(task, FILES.instruction, store)}\n\n${HOW_IT_IS_JUDGED}\n`;
  const sandbox = await chooseSandbox(project.image, unsandboxed);
  const agent = readCommand(command, problem.before, sandbox.name === 'container');
  const grants = await grantsFor(agent, sandbox, commit, store.backend.location);

  return withWorkspace(problem, problem.before, sandbox, async (workspace) => {
    let transcript: Buffer = NOTHING;
    try {
      const file = join(workspace.scratch, 'instruction.md');
      writeFileSync(file, instruction);
      await startHistory(workspace);
      const result = await workspace.run(agent.command, {
        ...grants,
        mounts: [...grants.mounts, { from: file, to: INSTRUCTION_FILE }],
        env: { KEEPBENCH_TASK: task.id, KEEPBENCH_INSTRUCTION_FILE: unsandboxed ? file : INSTRUCTION_FILE },
        secretEnv: {
          ...grants.secretEnv,
          ...(Buffer.byteLength(instruction) < LONGEST_VARIABLE_BYTES ? { KEEPBENCH_INSTRUCTION: instruction } : {}),
        },
        input: instruction,
        seconds: project.limits.agentSeconds,
        signal,
      });
      const stopped = result.ending.how === 'exited' ? '' : `\n[The agent ${endingText(result.ending)}.]\n`;
      transcript = Buffer.concat([result.log, Buffer.from(stopped)]);
      const left = await readCopy(workspace, problem);
      const diff = left && (await diffTrees(problem.before, left));
      if (!left || !diff || diff.length > MAX_ANSWER_BYTES) {
        const message = `The agent's diff is over ${MAX_ANSWER_BYTES} bytes. Have it remove what it generates.`;
        return { outcome: failure('diff_too_large', message), answer: NOTHING, transcript };
      }
      const answer = withoutSecrets(diff);
      return { outcome: outcomeOf(result, problem.before, left, unsandboxed ? '' : GRANTS_HINT), answer, transcript };
    } catch (error) {
      signal.throwIfAborted();
      return { outcome: failure('sandbox_failed', messageOf(error)), answer: NOTHING, transcript };
    }
  });
}
