import type { JSX } from 'preact';
import type { PlanModel } from '../../../rig/records/plan.js';
import type { HeldRun } from '../../holdings/holdings.js';
import { Link } from '../components/link.js';
import { Facts, Part } from '../components/prose.js';
import { Table } from '../components/table.js';
import { minute } from '../figures.js';
import { blobPath, versionPath } from '../paths.js';
import { BundleButton, BundleNote } from './bundle.js';

const ENDPOINTS: Record<PlanModel['endpoint'], string> = {
  official: 'The provider’s own',
  custom: 'A custom address',
  sample: 'Replayed samples',
  none: 'None',
};

function settingsText({ settings, endpoint }: PlanModel): string {
  if (endpoint === 'none') return '';
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
    .join(', ');
}

/** How the run was made, and everything needed to check it. */
export function Provenance({ run }: { run: HeldRun }): JSX.Element {
  const { plan, published, snapshot } = run;
  const first = published?.snapshots[0];
  return (
    <Part id="record" title="The record">
      <Facts
        facts={[
          ['Run', <code>{run.id}</code>],
          ['Planned', minute(plan.createdAt)],
          ['Plan published ahead', published?.announcedAt && minute(published.announcedAt)],
          ['Published', first && minute(first.publishedAt)],
          ['Made with', plan.tool],
          ['Scorers', run.scorers.join(', ') || null],
        ]}
      />
      {plan.origin === 'measured' && (
        <Table
          caption="How each model was asked"
          rows={plan.models}
          columns={[
            { heading: 'Model', cell: ({ id }) => <span class="name">{id}</span> },
            { heading: 'Provider', cell: ({ provider }) => provider },
            { heading: 'Endpoint', cell: ({ endpoint }) => ENDPOINTS[endpoint] },
            { heading: 'Settings', wide: true, cell: (model) => <code>{settingsText(model)}</code> },
          ]}
        />
      )}
      <p class="links">
        {published && <BundleButton run={run.id} />}
        <Link to={`/api/runs/${run.id}.json`}>Figures as JSON</Link>
        <Link to={blobPath(run.id)} download="plan.json">
          Plan
        </Link>
        {snapshot && (
          <Link to={blobPath(snapshot)} download="snapshot.json">
            Snapshot
          </Link>
        )}
        {run.versions.slice(0, -1).map((version) => (
          <Link to={versionPath(run.id, version.snapshot)}>Figures of {minute(version.publishedAt)}</Link>
        ))}
      </p>
      {published && <BundleNote run={run.id} />}
    </Part>
  );
}
