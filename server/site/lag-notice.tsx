import type { JSX } from 'preact';
import { Notice } from './components/prose.js';
import { useSite } from './site-context.js';

/** A large private store is listed in the background, and a page must not pass for newer than that listing. */
export function LagNotice(): JSX.Element | null {
  const { config, holdings } = useSite();
  const lag = config.mode === 'private' && holdings.lag?.();
  if (!lag) return null;
  const when = lag.checkedAt?.toISOString().slice(0, 19).replace('T', ' ');
  return (
    <Notice>
      {when
        ? `This large store was last checked for changes at ${when} UTC.`
        : 'These figures are from the index, and the store is still being checked for changes.'}{' '}
      Newer draws, scores and ratings may be missing.
    </Notice>
  );
}
