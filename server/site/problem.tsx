import { Link } from './components/link.js';
import { PageHeader } from './components/prose.js';
import type { Page } from './route.js';

export interface Problem {
  status: number;
  message: string;
  fix: string;
}

export const NOT_FOUND: Problem = {
  status: 404,
  message: 'There is nothing at this address.',
  fix: 'The link may be mistyped, or its run may not be published.',
};

function titleOf(status: number): string {
  if (status === 404) return 'Not found';
  if (status === 410) return 'Withdrawn';
  return status < 500 ? 'That cannot be shown' : 'The archive could not be read';
}

export function problemPage({ status, message, fix }: Problem): Page {
  return {
    status,
    title: titleOf(status),
    description: message,
    body: (
      <>
        <PageHeader kicker={`Error ${status}`} title={titleOf(status)}>
          {message} {fix}
        </PageHeader>
        <p class="links">
          <Link to="/">The leaderboard</Link>
          <Link to="/runs">Every run</Link>
        </p>
      </>
    ),
  };
}
