import type { JSX } from 'preact';
import { type Hash, shortId } from '../../../rig/records/hash.js';
import { Link } from '../components/link.js';
import { bundlePath, LOG_BLOBS_PATH, runBlobsPath } from '../paths.js';
import { useSite } from '../site-context.js';

const LABEL = 'Download the whole run';

const fileName = (run: Hash): string => `keepbench-${shortId(run)}.tar`;

/** The live server makes a bundle when it is asked. On an export the site's script does. */
export function BundleButton({ run }: { run: Hash }): JSX.Element {
  const { config, base } = useSite();
  if (config.mode !== 'static') {
    return (
      <Link to={bundlePath(run)} class="button" download={fileName(run)}>
        {LABEL}
      </Link>
    );
  }
  return (
    <button
      type="button"
      class="button needs-script"
      data-bundle={run}
      data-name={fileName(run)}
      data-base={base}
      data-run-blobs={runBlobsPath(run)}
      data-log-blobs={LOG_BLOBS_PATH}
    >
      {LABEL}
    </button>
  );
}

export function BundleNote({ run }: { run: Hash }): JSX.Element | null {
  const { config } = useSite();
  if (config.mode !== 'static') return null;
  return (
    <p class="footnote">
      <span id="bundle-status" role="status" />{' '}
      <code>{`keepbench bundle ${shortId(run)} --from ${config.siteUrl}`}</code> saves the whole run as one file, which{' '}
      <code>keepbench audit FILE</code> checks offline.
    </p>
  );
}
