import type { JSX } from 'preact';
import { shortId } from '../../../rig/records/hash.js';
import { GZIP_SUFFIX } from '../../../rig/store/blob-forms.js';
import { PICTURES } from '../../holdings/exhibits.js';
import { BlobLink } from '../components/blob-link.js';
import { Badge, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { useSite } from '../site-context.js';
import type { DrawEvidence } from './evidence.js';
import type { DrawFile } from './files.js';

const SAVED_AS = new Map([
  ['Request', 'request.json'],
  ['Response bytes', 'response.txt'],
  ['Draw record', 'draw.json'],
  ['Score record', 'score.json'],
  ...PICTURES.map((name): [string, string] => [name, `${name}.png`]),
]);

/** Our own names for parts get `.txt`, so that a double click does not run an artifact outside any sandbox. */
function savedAs(name: string): string {
  return (
    SAVED_AS.get(name) ?? (/^[A-Z][a-z \d]+$/.test(name) ? `${name.toLowerCase().replaceAll(' ', '-')}.txt` : name)
  );
}

export function Checksums({ evidence: { draw }, files }: { evidence: DrawEvidence; files: DrawFile[] }): JSX.Element {
  const { base, config } = useSite();
  const columns: Column<DrawFile>[] = [
    {
      heading: 'File',
      cell({ name, hash, state, served, compressed = false }) {
        if (state !== 'whole') return [name, ' ', <Badge tone={state === 'damaged' ? 'bad' : 'warn'}>{state}</Badge>];
        if (served || !hash) return <span class="name">{name}</span>;
        return (
          <BlobLink hash={hash} compressed={compressed} download={`${shortId(draw.id)}-${savedAs(name)}`}>
            {name}
          </BlobLink>
        );
      },
    },
    {
      heading: 'SHA-256',
      wide: true,
      cell: ({ name, hash, state, served, compressed }) => (
        <code
          data-checksum={name}
          data-served={served}
          data-suffix={compressed && config.mode === 'static' ? GZIP_SUFFIX : undefined}
          data-withdrawn={state === 'withdrawn' ? '' : undefined}
        >
          {hash}
        </code>
      ),
    },
  ];
  const view = files.some(({ served }) => served)
    ? ' The view is what the frame runs: the artifact, with stand-ins for what a sandbox lacks.'
    : '';
  return (
    <Part
      id="checksums"
      title="Checksums and downloads"
      intro={`Each file is stored under its own hash, exactly as it was sent or received.${view}`}
    >
      <Table caption="Files of this draw" columns={columns} rows={files} />
      <div
        class="verifier needs-script"
        data-verify={`${base}/assets/verify.js`}
        data-blobs={`${base}/blobs/sha256`}
        data-draw={draw.id}
      >
        <button type="button" class="button">
          Verify in this browser
        </button>
        <output />
      </div>
    </Part>
  );
}
