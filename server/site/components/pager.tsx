import type { JSX } from 'preact';
import { count } from '../figures.js';
import { type Paged, pageAddress } from '../paging.js';
import { Link } from './link.js';

interface PagerProps {
  paged: Pick<Paged<unknown>, 'page' | 'pages'>;
  /** The list's first page. */
  path: string;
  query: URLSearchParams;
}

export function Pager({ paged: { page, pages }, path, query }: PagerProps): JSX.Element | null {
  if (pages === 1) return null;
  const to = (other: number): string => pageAddress(path, other, query);
  return (
    <nav class="links pager" aria-label="Pages">
      {page > 2 && <Link to={to(1)}>First</Link>}
      {page > 1 && (
        <Link to={to(page - 1)} class="button" rel="prev">
          Previous
        </Link>
      )}
      <span class="muted">
        Page {count(page)} of {count(pages)}
      </span>
      {page < pages && (
        <Link to={to(page + 1)} class="button" rel="next">
          Next
        </Link>
      )}
      {page < pages - 1 && <Link to={to(pages)}>Last</Link>}
    </nav>
  );
}
