import type { JSX } from 'preact';
import type { Comparison } from '../../../rig/compare/comparison.js';
import { STRICT_READING } from '../../../rig/compare/explain.js';
import { pointsText } from '../../../rig/compare/figures.js';
import { readTexts } from '../../../rig/compare/signals/read-texts.js';
import type { ReadSide } from '../../../rig/compare/signals/signals.js';
import { shortId } from '../../../rig/records/hash.js';
import type { Holdings } from '../../holdings/holdings.js';
import { Link } from '../components/link.js';
import { Message, Notice, PageHeader, Part } from '../components/prose.js';
import { minute } from '../figures.js';
import { runPath } from '../paths.js';
import type { Page, PageRequest } from '../route.js';
import { attemptComparison } from './attempt.js';
import { Choices, optionsIn } from './choices.js';
import { ByTask, SideSignals, WhatChanged } from './clues.js';
import { Effects } from './effects.js';
import { type Entry, type EntryPair, readEntrySide } from './entries.js';
import { modelPath, sideSegments } from './paths.js';
import { VERDICT_TONES } from './verdict-badge.js';

function sideWithTexts(holdings: Holdings, entry: Entry): Promise<ReadSide> {
  return holdings.remember(`compare ${sideSegments(entry)}`, async () => {
    const side = await readEntrySide(holdings, entry);
    return { ...side, texts: await readTexts(holdings.store, side) };
  });
}

function SideCard({ label, entry }: { label: string; entry: Entry }): JSX.Element {
  const { suite, createdAt } = entry.held.plan;
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <Link class="name" to={modelPath(entry.model)}>
          {entry.model}
        </Link>
        <small>
          Run <Link to={runPath(entry.run)}>{shortId(entry.run)}</Link> of {suite.title}, {minute(createdAt)}
        </small>
      </dd>
    </div>
  );
}

function List({ items }: { items: string[] }): JSX.Element {
  return (
    <ul>
      {items.map((item) => (
        <li>
          <Message text={item} />
        </li>
      ))}
    </ul>
  );
}

function Outcome({ comparison }: { comparison: Comparison }): JSX.Element {
  const { verdict, headline, reasons, warnings, overall, strict, basis } = comparison;
  const judgedOn = basis.length > 0 ? `Judged on ${basis.join(', ')}. ` : '';
  const key = `The solid line is no change, and the dashed line is the margin of ${pointsText(overall.margin)}. Intervals for risk areas are wider, so that they all hold together. “Worse” rests on an exact test, which with few draws can doubt a drop that the interval shows.`;
  return (
    <>
      <Notice tone={VERDICT_TONES[verdict]}>
        <p class="compare-headline">{headline}</p>
        <List items={reasons} />
      </Notice>
      {warnings.length > 0 && (
        <Notice>
          <List items={warnings} />
        </Notice>
      )}
      <Part id="effect" title="The change in pass rate" intro={judgedOn + key}>
        <Effects reading={comparison} caption="The change in pass rate" />
      </Part>
      {strict && (
        <Part
          id="strict"
          title="The strict reading"
          intro={`${STRICT_READING} on both sides. “Not worse” must hold here too.`}
        >
          <Effects reading={strict} caption="The strict reading" />
        </Part>
      )}
      <WhatChanged comparison={comparison} />
      <ByTask comparison={comparison} />
      <SideSignals comparison={comparison} />
    </>
  );
}

export async function comparisonPage({ holdings, config, query }: PageRequest, pair: EntryPair): Promise<Page> {
  const [baseline, candidate] = pair;
  const options = optionsIn(query);
  const result = attemptComparison(
    await sideWithTexts(holdings, baseline),
    await sideWithTexts(holdings, candidate),
    options,
  );
  const title = `${candidate.model} against ${baseline.model === candidate.model ? `its run ${shortId(baseline.run)}` : baseline.model}`;
  return {
    title,
    description: 'refusal' in result ? result.refusal : [result.headline, ...result.reasons.slice(0, 1)].join(' '),
    section: 'compare',
    runs: [...new Set([baseline.run, candidate.run])],
    body: (
      <>
        <PageHeader kicker="Did it get worse?" title={<span class="name">{title}</span>} />
        <dl class="compare-sides">
          <SideCard label="Baseline" entry={baseline} />
          <SideCard label="Candidate" entry={candidate} />
        </dl>
        {'refusal' in result ? (
          <Notice tone="warn">
            <p class="compare-headline">Not compared.</p>
            <p>{result.refusal}</p>
          </Notice>
        ) : (
          <Outcome comparison={result} />
        )}
        {config.mode !== 'static' && (
          <Part id="choose" title="Compare differently">
            <Choices pair={pair} query={query} />
          </Part>
        )}
      </>
    ),
  };
}
