import { KeepbenchError } from '../../../rig/records/errors.js';
import type { Action } from '../route.js';
import { findingsOf } from './findings.js';
import { formTestsOf } from './form-tests.js';
import { CHECKS_PATH, checkPath, stopPath } from './paths.js';

const startTest: Action = {
  path: CHECKS_PATH,
  async submit(form, { holdings, workspace }) {
    const field = (name: string): string => form.get(name)?.trim() ?? '';
    const baseline = findingsOf(holdings).preferred.find(({ run }) => run === field('baseline'));
    if (!baseline) {
      throw new KeepbenchError(
        'usage',
        'The claimed model has no baseline, so nothing was sent.',
        'Go back and choose one that has.',
      );
    }
    if (!field('url')) throw new KeepbenchError('usage', 'The base URL is missing.', 'Go back and fill it in.');
    const model = {
      model: `${field('provider') || 'openai'}/${field('model') || baseline.model.name}`,
      baseUrl: field('url'),
      label: field('label') || undefined,
    };
    const request = { model, baseline, items: form.has('competence') ? undefined : 0 };
    return { redirect: checkPath(await formTestsOf(workspace).start(request, field('key'))) };
  },
};

const stopTest: Action = {
  path: stopPath(':run'),
  async submit(_, { params: { run = '' }, workspace }) {
    const test = formTestsOf(workspace).get(run);
    if (!test)
      throw new KeepbenchError('not_found', 'This server is not running that test.', 'Nothing needs stopping.');
    if (test.state === 'running') test.stop.abort();
    return { redirect: checkPath(run) };
  },
};

export const actions: Action[] = [startTest, stopTest];
