import { KeepbenchError, messageOf } from '../../../records/errors.js';
import { withScratchFolder } from '../../../scratch-folder.js';
import { bubblewrap } from './bubblewrap.js';
import { container } from './container.js';
import { findProgram } from './host-paths.js';
import type { Sandbox } from './job.js';
import { noSandbox } from './no-sandbox.js';
import { supervise } from './supervise.js';

/** The first start of a container may have to pull its image. */
const PROBE_SECONDS = 600;

export const NO_SANDBOX_WARNING =
  'Warning: with --no-sandbox, generated code can read and change your files and use the network, and an agent can find the real diff.';

/** Why a sandbox cannot run a command here, if it cannot. */
function faultOf(sandbox: Sandbox): Promise<string | undefined> {
  return withScratchFolder('repo', async (folder) => {
    const job = { command: 'true', copy: folder, temp: folder, mounts: [], hidden: [], env: {}, network: false };
    return supervise(sandbox, { ...job, seconds: PROBE_SECONDS, memoryMb: 256 }).then(() => undefined, messageOf);
  });
}

/** A container if the project names an image, and otherwise bubblewrap. Never a weaker one in its place. */
export async function chooseSandbox(image: string | undefined, unsandboxed: boolean): Promise<Sandbox> {
  if (unsandboxed) return noSandbox;
  const names = image ? ['docker', 'podman'] : ['bwrap'];
  const faults: string[] = [];
  for (const program of names.flatMap((name) => findProgram(name) ?? [])) {
    const sandbox = image ? container(program, image) : bubblewrap(program);
    const fault = await faultOf(sandbox);
    if (fault === undefined) return sandbox;
    faults.push(fault);
  }
  const install = image
    ? 'Start docker or podman, or take `image` out of project.yaml to use bubblewrap.'
    : 'Install bubblewrap (apt install bubblewrap) and allow user namespaces, or use docker or podman with `image: node:22` in project.yaml (harvest --image).';
  throw new KeepbenchError(
    'usage',
    `Repo tasks run generated code, and there is no sandbox for it. ${faults.join(' ') || `PATH has no ${names.join(' or ')}.`}`,
    `${install} To run it unprotected, at your own risk, pass --no-sandbox.`,
  );
}
