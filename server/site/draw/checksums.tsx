import type { JSX } from 'preact';
import { isLibraryPath } from '../../../rig/kinds/simulation/view/pins.js';
import { type Hash, shortId } from '../../../rig/records/hash.js';
import { PICTURES } from '../../holdings/exhibits.js';
import { Link } from '../components/link.js';
import { Badge, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { withdrawalOf } from '../lookup.js';
import { blobPath } from '../paths.js';
import { useSite } from '../site-context.js';
import type { DrawEvidence } from './evidence.js';

interface Download {
  name: string;
  hash: Hash;
  file: string;
}

function downloadsOf({ draw, record, score }: DrawEvidence): Download[] {
  const others = Object.entries({ ...record.files, ...score?.files }).filter(([name]) => !isLibraryPath(name));
  const all: [string, Hash | null | undefined, string][] = [
    // Saved as text, so that a double click does not run it outside any sandbox.
    ['Artifact', score?.artifact, 'artifact.txt'],
    ['Prompt', record.prompt, 'prompt.txt'],
    ['Answer', record.answer, 'answer.txt'],
    ['Reasoning', record.reasoning, 'reasoning.txt'],
    ['Request', record.request, 'request.json'],
    ['Response bytes', record.wire, 'response.txt'],
    ['Draw record', draw.id, 'draw.json'],
    ['Score record', draw.entry.score, 'score.json'],
    ...others.map(([name, hash]): [string, Hash, string] => [
      name,
      hash,
      PICTURES.includes(name) ? `${name}.png` : name,
    ]),
  ];
  return all.flatMap(([name, hash, file]) => (hash ? { name, hash, file: `${shortId(draw.id)}-${file}` } : []));
}

export function Checksums(evidence: DrawEvidence): JSX.Element {
  const { holdings, base } = useSite();
  const downloads = downloadsOf(evidence);
  const withdrawn = downloads.map(({ hash }) => hash).filter((hash) => withdrawalOf(holdings, hash));
  const columns: Column<Download>[] = [
    {
      heading: 'Download',
      cell: ({ name, hash, file }) =>
        withdrawn.includes(hash) ? (
          [name, ' ', <Badge tone="warn">withdrawn</Badge>]
        ) : (
          <Link to={blobPath(hash)} download={file}>
            {name}
          </Link>
        ),
    },
    { heading: 'SHA-256', wide: true, cell: ({ name, hash }) => <code data-checksum={name}>{hash}</code> },
  ];
  return (
    <Part
      id="checksums"
      title="Checksums and downloads"
      intro="Each file is stored under its own hash, exactly as it was sent or received."
    >
      <Table caption="Files of this draw" columns={columns} rows={downloads} />
      <div
        class="verifier needs-script"
        data-verify={`${base}/assets/verify.js`}
        data-blobs={`${base}/blobs/sha256`}
        data-draw={evidence.draw.id}
        data-score={evidence.draw.entry.score ?? undefined}
        data-withdrawn={withdrawn.join(' ') || undefined}
      >
        <button type="button" class="button">
          Verify in this browser
        </button>
        <output />
      </div>
    </Part>
  );
}
