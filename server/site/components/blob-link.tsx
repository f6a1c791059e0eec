import type { ComponentChildren, JSX } from 'preact';
import type { Hash } from '../../../rig/records/hash.js';
import { GZIP_SUFFIX } from '../../../rig/store/blob-forms.js';
import { blobPath } from '../paths.js';
import { useSite } from '../site-context.js';
import { Link } from './link.js';

interface BlobLinkProps {
  hash: Hash;
  compressed: boolean;
  download?: string;
  children: ComponentChildren;
}

/** A server gives a compressed blob's exact bytes. A static host can only be trusted to give the file that it holds. */
export function BlobLink({ hash, compressed, download, children }: BlobLinkProps): JSX.Element {
  const suffix = useSite().config.mode === 'static' && compressed ? GZIP_SUFFIX : '';
  return (
    <>
      <Link to={blobPath(hash) + suffix} {...(download && { download: download + suffix })}>
        {children}
      </Link>
      {suffix && <small> (gzip)</small>}
    </>
  );
}
