import type { JSX } from 'preact';
import type { KindResult } from '../../../rig/check/decide/by-kind.js';
import { total } from '../../../rig/check/decide/observations.js';
import type { EndpointVerdict } from '../../../rig/check/findings.js';
import { change, kindTitle } from '../../../rig/check/wording.js';
import { type Interval, wilson } from '../../../rig/stats/intervals.js';
import { percent } from '../figures.js';

/** Positions from 0 to 1. The baseline is drawn above the endpoint. */
interface PlotRow {
  label: string;
  baseline: Interval | null;
  endpoint: Interval | null;
  /** Where the test draws its line. Only the first row has one. */
  line?: number;
}

interface PlotProps {
  title: string;
  rows: PlotRow[];
  ticks: [position: number, label: string][];
  failed: boolean;
}

const at = (position: number): string => `${(100 * Math.min(1, Math.max(0, position))).toFixed(1)}%`;

function Mark({ side, interval, y }: { side: string; interval: Interval | null; y: number }): JSX.Element | null {
  if (!interval) return null;
  return (
    <g class={`plot-${side}`}>
      <line x1={at(interval.low)} x2={at(interval.high)} y1={y} y2={y} />
      <circle cx={at(interval.estimate)} cy={y} r="4" />
    </g>
  );
}

function Plot({ title, rows, ticks, failed }: PlotProps): JSX.Element {
  return (
    <div class={failed ? 'plot plot-failed' : 'plot'} role="img" aria-label={`${title}, as in the table below`}>
      <b class="plot-title">{title}</b>
      {rows.map(({ label, baseline, endpoint, line }) => [
        <span>{label}</span>,
        <svg height="32" aria-hidden="true">
          {ticks.map(([tick]) => (
            <line class="plot-grid" x1={at(tick)} x2={at(tick)} y1="0" y2="32" />
          ))}
          {line !== undefined && <line class="plot-line" x1={at(line)} x2={at(line)} y1="0" y2="32" />}
          <Mark side="baseline" interval={baseline} y={11} />
          <Mark side="endpoint" interval={endpoint} y={21} />
        </svg>,
      ])}
      <span />
      <svg height="20" aria-hidden="true">
        {ticks.map(([tick, label]) => (
          <text x={at(tick)} y="14" text-anchor="middle">
            {label}
          </text>
        ))}
      </svg>
    </div>
  );
}

function AccuracyPlot({ finding: { accuracy, kinds } }: { finding: EndpointVerdict }): JSX.Element {
  const baselineSize = total(kinds, ({ baseline }) => baseline.answered);
  const rateOf = ({ right, answered }: KindResult['baseline']): Interval | null => wilson(right, answered);
  const rows: PlotRow[] = [
    {
      label: 'All items',
      baseline: wilson(accuracy.expected * baselineSize, baselineSize),
      endpoint: wilson(accuracy.right, accuracy.answered),
      line: accuracy.line / accuracy.answered,
    },
    ...kinds.map((kind) => ({
      label: kindTitle(kind.generator),
      baseline: rateOf(kind.baseline),
      endpoint: rateOf(kind.endpoint),
    })),
  ];
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((tick): [number, string] => [tick, percent(tick)]);
  return <Plot title="Right answers" rows={rows} ticks={ticks} failed={accuracy.failed} />;
}

function LengthPlot({ finding: { length, kinds } }: { finding: EndpointVerdict }): JSX.Element | null {
  if (length.state === 'skipped') return null;
  const ratios = kinds.map(({ baseline, endpoint }) =>
    baseline.tokens && endpoint.tokens ? endpoint.tokens / baseline.tokens : null,
  );
  // The axis doubles until it holds every mark.
  const doublings = [length.low, length.high, length.line, ...ratios].map((ratio) => Math.abs(Math.log2(ratio || 1)));
  const reach = Math.max(1, Math.ceil(Math.max(...doublings)));
  const place = (ratio: number): number => 0.5 + Math.log2(ratio) / reach / 2;
  const span = (ratio: number, low = ratio, high = ratio): Interval => ({
    estimate: place(ratio),
    low: place(low),
    high: place(high),
  });
  const rows: PlotRow[] = [
    {
      label: 'All items',
      baseline: span(1),
      endpoint: span(length.ratio, length.low, length.high),
      line: place(length.line),
    },
    ...kinds.map(({ generator }, index) => {
      const ratio = ratios[index];
      return { label: kindTitle(generator), baseline: span(1), endpoint: ratio ? span(ratio) : null };
    }),
  ];
  const ticks = [2 ** -reach, 1, 2 ** reach].map((ratio): [number, string] => [
    place(ratio),
    ratio === 1 ? 'same' : change(ratio),
  ]);
  return <Plot title="Output tokens" rows={rows} ticks={ticks} failed={length.failed} />;
}

export function VerdictPlots({ finding }: { finding: EndpointVerdict }): JSX.Element {
  return (
    <figure class="plots">
      <AccuracyPlot finding={finding} />
      <LengthPlot finding={finding} />
      <figcaption>
        In each row the hollow mark is the baseline and the solid one is the endpoint. Bars are 95% intervals for
        accuracy and 99% for length. The dashed line is where the test fails; single kinds have too few items for one.
      </figcaption>
    </figure>
  );
}
