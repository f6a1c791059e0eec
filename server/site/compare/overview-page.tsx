import type { JSX } from 'preact';
import { shortId } from '../../../rig/records/hash.js';
import { Link } from '../components/link.js';
import { Notice, PageHeader, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { counted, day } from '../figures.js';
import type { Page, PageRequest } from '../route.js';
import { Choices } from './choices.js';
import { catalogueOf, type Entry, type EntryPair } from './entries.js';
import { comparisonPath, modelPath } from './paths.js';

const PAIRS_SHOWN = 30;
const DESCRIPTION =
  'Two runs on the same tasks, and one of three answers: worse, not worse by more than a margin, or too few draws to say.';

function When({ entry }: { entry: Entry }): JSX.Element {
  return (
    <small>
      {day(entry.held.plan.createdAt)}, run {shortId(entry.run)}
    </small>
  );
}

const PAIR_COLUMNS: Column<EntryPair>[] = [
  {
    heading: 'Candidate',
    cell: ([baseline, candidate]) => [
      <Link class="name" to={comparisonPath(baseline, candidate)}>
        {candidate.model}
      </Link>,
      <When entry={candidate} />,
    ],
  },
  {
    heading: 'Against',
    wide: true,
    cell: ([baseline]) => [<span class="name">{baseline.model}</span>, <When entry={baseline} />],
  },
  { heading: 'Suite', wide: true, cell: ([baseline]) => baseline.held.plan.suite.title },
];

export function overviewPage({ holdings, query }: PageRequest): Page {
  const { entries, histories, pairs } = catalogueOf(holdings);
  const [newest, next] = entries.values();
  const suggested: EntryPair | undefined = pairs[0] ?? (newest && next && [next, newest]);
  return {
    title: 'Compare',
    description: DESCRIPTION,
    section: 'compare',
    body: (
      <>
        <PageHeader title="Did it get worse?">{DESCRIPTION}</PageHeader>
        {suggested ? (
          <Choices pair={suggested} query={query} />
        ) : (
          <Notice>A comparison needs two runs, or one run with two models.</Notice>
        )}
        {pairs.length > 0 && (
          <Part
            id="latest"
            title="The latest comparisons"
            intro="Each model against its last run on the same tasks, and against the first model of its own run."
          >
            <Table caption="The latest comparisons" columns={PAIR_COLUMNS} rows={pairs.slice(0, PAIRS_SHOWN)} />
          </Part>
        )}
        {histories.size > 0 && (
          <Part id="models" title="Each model over time">
            <ul class="compare-models">
              {[...histories].map(([model, series]) => (
                <li>
                  <Link class="name" to={modelPath(model)}>
                    {model}
                  </Link>{' '}
                  <span class="muted">{counted(series.flat().length, 'run')}</span>
                </li>
              ))}
            </ul>
          </Part>
        )}
      </>
    ),
  };
}
