import type { TestContext } from 'node:test';
import { isolatedEnvironment, replaceEnvironment } from '../../../testing/command.js';

/** The makers' libraries read only the process's environment. For one test it holds these, and none of the tester's. */
export function useEnvironment(t: TestContext, env: Record<string, string>): void {
  const before = { ...process.env };
  replaceEnvironment({ ...isolatedEnvironment(), AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true', ...env });
  t.after(() => replaceEnvironment(before));
}
