import type { Page, PageRequest, Route } from '../route.js';
import { baselinePage } from './baseline-page.js';
import { findingsOf } from './findings.js';
import { formTestsOf } from './form-tests.js';
import { overviewPage } from './overview-page.js';
import { BASELINES_PATH, baselinePath, checkPath } from './paths.js';
import { progressPage, stoppedPage } from './progress-page.js';
import { verdictPage } from './verdict-page.js';

export { actions } from './actions.js';

/** One address shows a test's progress, and then its report. */
function verdictOrProgress({ holdings, params: { run = '' }, workspace }: PageRequest): Page | null {
  const test = workspace ? formTestsOf(workspace).get(run) : undefined;
  const stored = findingsOf(holdings).verdicts.find((finding) => finding.run === run);
  if (test?.state === 'running') return progressPage(run, test);
  if (test?.state === 'finished') {
    const finding = stored ?? test.outcome.check;
    return verdictPage(holdings, finding, finding.verdict === test.outcome.check.verdict ? test.outcome.halts : []);
  }
  if (stored) return verdictPage(holdings, stored);
  return test ? stoppedPage(run, test) : null;
}

export const routes: Route[] = [
  { path: BASELINES_PATH, render: overviewPage, paths: () => [BASELINES_PATH] },
  {
    path: baselinePath(':run'),
    render(request) {
      const baseline = findingsOf(request.holdings).baselines.find(({ run }) => run === request.params.run);
      return baseline ? baselinePage(request, baseline) : null;
    },
    paths: (holdings) => findingsOf(holdings).baselines.map(({ run }) => baselinePath(run)),
  },
  {
    path: checkPath(':run'),
    render: verdictOrProgress,
    paths: (holdings) => findingsOf(holdings).verdicts.map(({ run }) => checkPath(run)),
  },
  {
    path: '/api/baselines.json',
    render({ holdings }) {
      const { baselines, verdicts } = findingsOf(holdings);
      const content = JSON.stringify({
        baselines: baselines.map(({ record, ...figures }) => figures),
        checks: verdicts,
      });
      return { type: 'application/json; charset=utf-8', content };
    },
    paths: () => ['/api/baselines.json'],
  },
];
