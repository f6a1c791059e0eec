import { type Baseline, hasCompetenceData } from '../../../rig/check/findings.js';
import { SCOPE } from '../../../rig/check/wording.js';
import { traitsOf } from '../../../rig/kinds/kinds.js';
import type { Holdings } from '../../holdings/holdings.js';
import { Figure } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Badge, PageHeader, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { day } from '../figures.js';
import type { Page, PageRequest } from '../route.js';
import { findingsOf } from './findings.js';
import { baselinePath } from './paths.js';
import { TestForm } from './test-form.js';
import { VerdictsTable } from './verdicts-table.js';

interface Row {
  model: string;
  baseline: Baseline | null;
}

/** Every baseline, then the other measured models. */
function rowsOf(holdings: Holdings): Row[] {
  const rows: Row[] = findingsOf(holdings).baselines.map((baseline) => ({ model: baseline.model.id, baseline }));
  const others = holdings.runs
    .filter(({ plan }) => !traitsOf(plan).endsInFinding && plan.origin === 'measured')
    .flatMap(({ plan }) => plan.models.filter(({ endpoint }) => endpoint !== 'none').map(({ id }) => id));
  const without = [...new Set(others)].filter((id) => rows.every(({ model }) => model !== id)).sort();
  return [...rows, ...without.map((model) => ({ model, baseline: null }))];
}

const COLUMNS: Column<Row>[] = [
  {
    heading: 'Model',
    cell: ({ model, baseline }) =>
      baseline ? (
        <Link to={baselinePath(baseline.run)} class="name">
          <Figure name="model" />
        </Link>
      ) : (
        <span class="name">{model}</span>
      ),
  },
  {
    heading: 'Data',
    cell: ({ baseline }) => {
      if (!baseline) return <span class="muted">no baseline</span>;
      return hasCompetenceData(baseline) ? <Badge tone="good">competence data</Badge> : <Badge>identity only</Badge>;
    },
  },
  { heading: 'Right', numeric: true, cell: ({ baseline }) => (baseline ? <Figure name="right" /> : '–') },
  { heading: 'Endpoint', cell: ({ baseline }) => baseline?.model.endpoint ?? '–' },
  { heading: 'Measured', cell: ({ baseline }) => (baseline ? day(baseline.date) : '–') },
];

export function overviewPage({ holdings, workspace }: PageRequest): Page {
  const { baselines, verdicts, preferred } = findingsOf(holdings);
  const rows = holdings.remember('competence/models', () => rowsOf(holdings));
  return {
    title: 'Baselines',
    description: "What each model does at its official endpoint, and how other hosts' endpoints compare.",
    section: 'baselines',
    runs: [...baselines, ...verdicts].map(({ run }) => run),
    body: (
      <>
        <PageHeader title="Baselines">
          A baseline records how a model does on fresh, generated problems at its official endpoint. A check asks
          another host that sells the same model, and looks for lost accuracy or longer reasoning.
        </PageHeader>
        <Part id="models" title="Models">
          {rows.length > 0 && (
            <Table
              caption="Models and their baselines"
              columns={COLUMNS}
              rows={rows}
              about={({ baseline }) => (baseline ? holdings.figures.marks.baselineRow(baseline) : undefined)}
            />
          )}
          {baselines.length === 0 && (
            <p>
              There are no baselines yet. <code>keepbench baseline --model PROVIDER/NAME</code> records one.
            </p>
          )}
        </Part>
        {verdicts.length > 0 && (
          <Part id="checks" title="Checks" intro={SCOPE}>
            <VerdictsTable verdicts={verdicts} />
          </Part>
        )}
        {workspace && <TestForm baselines={preferred} />}
      </>
    ),
  };
}
