import type { Hash } from '../../../rig/records/hash.js';
import { Form } from '../components/form.js';
import { Link } from '../components/link.js';
import { Notice, PageHeader } from '../components/prose.js';
import { count } from '../figures.js';
import { runPath } from '../paths.js';
import type { Page } from '../route.js';
import { FORM_KEY_VARIABLE, type FormTest } from './form-tests.js';
import { stopPath } from './paths.js';

const REFRESH_SECONDS = 2;

export function progressPage(run: Hash, test: Extract<FormTest, { state: 'running' }>): Page {
  const { done, total, cutOff, errors, stop } = test;
  return {
    title: `Testing, ${done} of ${total}`,
    description: 'A check in progress.',
    section: 'baselines',
    refreshSeconds: REFRESH_SECONDS,
    body: (
      <>
        <PageHeader kicker="Check in progress" title={<span class="name">{test.model}</span>}>
          The verdict will appear here. You can close this page: the test goes on, and each answer is kept as it comes.
        </PageHeader>
        <progress aria-label="Requests finished" value={done} max={Math.max(total, 1)} />
        <p role="status">
          {count(done)} of {count(total)} requests finished, {count(cutOff)} cut off, {count(errors)} failed.
        </p>
        <Form to={stopPath(run)} method="post" label="Stop the test">
          <button class="button" type="submit" disabled={stop.signal.aborted}>
            {stop.signal.aborted ? 'Waiting for the answers in flight' : 'Stop the test'}
          </button>
        </Form>
      </>
    ),
  };
}

export function stoppedPage(run: Hash, { message, fix }: Extract<FormTest, { state: 'failed' }>): Page {
  return {
    title: 'The test stopped',
    description: 'A check that did not finish.',
    section: 'baselines',
    body: (
      <>
        <PageHeader title="The test stopped" />
        <Notice tone="warn">
          <p>{message}</p>
          <p>
            {fix} If the endpoint needs a key, set <code>{FORM_KEY_VARIABLE}</code> first.
          </p>
        </Notice>
        <p>
          <Link to={runPath(run)}>The answers so far</Link>
        </p>
      </>
    ),
  };
}
