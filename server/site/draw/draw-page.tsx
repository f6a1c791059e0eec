import { outcomeOf } from '../../../rig/boards/outcome.js';
import { measuresShown, OUTCOME_TEXTS, scoreText } from '../../../rig/boards/v1/marks/draws.js';
import { traitsOf } from '../../../rig/kinds/kinds.js';
import { shortId } from '../../../rig/records/hash.js';
import { isFramed } from '../../holdings/exhibits.js';
import { Figure } from '../components/figure.js';
import { Link } from '../components/link.js';
import { PageHeader } from '../components/prose.js';
import { Specimen, Stage } from '../components/stage.js';
import { cellOf, isByAgent, taskOf, thumbnailOf } from '../lookup.js';
import { drawPath, embedPath, runDrawsPath, runPath, taskSideBySidePath } from '../paths.js';
import type { Page, PageRequest, Route } from '../route.js';
import { taskAddress } from '../run/tasks-page.js';
import { readStoredText } from '../stored-text.js';
import { Checksums } from './checksums.js';
import { type DrawEvidence, everyDrawPath, readEvidence } from './evidence.js';
import { Exchange } from './exchange.js';
import { LiveEvidence } from './live-evidence.js';
import { PhysicsPlots, readSeries } from './plots.js';
import { readReach } from './reach.js';
import { EarlierScores, MeasurePart } from './scores.js';
import { drawTitle, Sharing, sharingTitle } from './sharing.js';
import { Source, shownLines } from './source.js';
import { Verdict } from './verdict.js';

/** What a draw's page and its embed both tell a link preview. */
function previewOf({ holdings }: PageRequest, evidence: DrawEvidence): Omit<Page, 'body'> {
  const { run, draw } = evidence;
  const scores = Object.entries(draw.measures).flatMap(([name, measure]) =>
    measure.state === 'scored' ? `${name} ${scoreText(measure)}` : [],
  );
  return {
    title: drawTitle(evidence),
    description: `${[OUTCOME_TEXTS[outcomeOf(draw)].label, ...scores].join(', ')}. See it with its prompt, answer and reasoning.`,
    image: thumbnailOf(holdings, draw),
    runs: [run.id],
    // A withdrawal that names another draw touches this one too, if they share their bytes.
    draws: evidence.withdrawn ? undefined : [draw.id],
  };
}

async function drawPage(request: PageRequest): Promise<Page | null> {
  const { holdings } = request;
  const evidence = await readEvidence(holdings, request.params.draw ?? '');
  if (!evidence) return null;
  const { run, draw, record, score } = evidence;
  const [prompt, answer, reasoning, transcript, artifact, series, earlier] = await Promise.all([
    readStoredText(holdings, record.prompt),
    readStoredText(holdings, record.answer),
    record.reasoning ? readStoredText(holdings, record.reasoning) : null,
    record.wire && isByAgent(evidence) ? readStoredText(holdings, record.wire) : null,
    score?.artifact ? readStoredText(holdings, score.artifact) : null,
    readSeries(holdings, score),
    Promise.all(
      draw.entry.earlierScores.map(async (id) => ({ id, score: await holdings.store.getRecord(id, 'score') })),
    ),
  ]);
  const siblings = await cellOf(holdings, run.id, draw.model, draw.task);
  const reach = await readReach(holdings, evidence);
  const framed = isFramed(run.plan);
  const lines = shownLines(artifact).length;
  const kicker = (
    <>
      <Link to={runPath(run.id)}>Run {shortId(run.id)}</Link> · Draw {draw.repeat + 1} of {run.plan.draws}
    </>
  );
  return {
    ...previewOf(request, evidence),
    about: holdings.figures.marks.drawEvidence(draw, taskOf(evidence).title, record),
    section: framed ? 'gallery' : 'runs',
    body: (
      <>
        <PageHeader kicker={kicker} title={<Figure name="task" />}>
          by{' '}
          <Link to={runDrawsPath(run.id, draw.model)} class="name">
            <Figure name="model" />
          </Link>
        </PageHeader>
        <div class="draw-top">
          {artifact?.state === 'present' && <Stage run={run} draw={draw} running />}
          <Verdict evidence={evidence} siblings={siblings} reach={reach} />
        </div>
        <p class="links">
          {artifact && <a href="#source">{framed ? 'Source' : 'The change'}</a>}
          <a href="#exchange">Prompt and answer</a>
          <a href="#checksums">Checksums</a>
          <a href="#cite">{sharingTitle(run.plan)}</a>
          <Link to={taskAddress(run, draw.task)}>Controls</Link>
          {framed && <Link to={taskSideBySidePath(run.id, draw.task)}>This task side by side</Link>}
        </p>
        <Exchange evidence={evidence} texts={{ prompt, answer, reasoning, transcript }} />
        {score &&
          measuresShown(score.measures).map(([name, measure]) => (
            <MeasurePart draw={draw.id} name={name} measure={measure} lines={lines}>
              {framed && name === 'live' && <LiveEvidence score={score} />}
              {name === 'physics' && series && <PhysicsPlots series={series} />}
            </MeasurePart>
          ))}
        <EarlierScores draw={draw.id} scores={earlier} />
        {artifact && score && (
          <Source artifact={artifact} score={score} isDiff={traitsOf(run.plan).artifact === 'diff'} />
        )}
        <Checksums {...evidence} />
        <Sharing {...evidence} />
      </>
    ),
  };
}

async function embedPage(request: PageRequest): Promise<Page | null> {
  const evidence = await readEvidence(request.holdings, request.params.draw ?? '');
  if (!evidence) return null;
  const body = <Specimen run={evidence.run} draw={evidence.draw} target="_blank" />;
  return { ...previewOf(request, evidence), layout: 'embed', body };
}

export const drawRoutes: Route[] = [
  { path: drawPath(':draw'), render: drawPage, paths: (holdings) => everyDrawPath(holdings, drawPath) },
  { path: embedPath(':draw'), render: embedPage, paths: (holdings) => everyDrawPath(holdings, embedPath) },
];
