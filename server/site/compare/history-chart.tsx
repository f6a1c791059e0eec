import type { JSX } from 'preact';
import { day, percent } from '../figures.js';
import type { Step } from './history.js';

const STEPS_DRAWN = 40;
const TOP = 12;
const PLOT_HEIGHT = 160;
const GRID = [0, 0.25, 0.5, 0.75, 1];

const heightOf = (rate: number): string => (TOP + (1 - rate) * PLOT_HEIGHT).toFixed(1);
const versionChanged = (step: Step): boolean => step.since?.changes.some(({ source }) => source === 'model') ?? false;

/** Runs stand at even steps, since several in one afternoon would hide each other on a true time axis. */
export function HistoryChart({ steps: all }: { steps: Step[] }): JSX.Element | null {
  const steps = all.slice(-STEPS_DRAWN);
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last || first === last) return null;
  const across = (place: number): string => `${((100 * (place + 0.5)) / steps.length).toFixed(2)}%`;
  const dayOf = (step: Step): string => day(step.entry.held.plan.createdAt);

  return (
    <figure class="history">
      <svg height={TOP + PLOT_HEIGHT + 28} role="img" aria-label="The pass rate of each run, as in the table below">
        {GRID.map((rate) => [
          <line class="history-grid" x1="0" x2="100%" y1={heightOf(rate)} y2={heightOf(rate)} />,
          <text x="-8" y={heightOf(rate)} dy="4" text-anchor="end">
            {percent(rate)}
          </text>,
        ])}
        {steps.map((step, place) => {
          const { passRate } = step.total;
          const [x, between] = [across(place), across(place - 0.5)];
          return [
            place > 0 && versionChanged(step) && (
              <line class="effect-margin" x1={between} x2={between} y1={heightOf(1)} y2={heightOf(0)} />
            ),
            passRate && (
              <g class={step.since?.verdict === 'worse' ? 'tone-bad' : undefined}>
                <title>{`${dayOf(step)}: ${percent(passRate.estimate)}`}</title>
                <line class="effect-interval" x1={x} x2={x} y1={heightOf(passRate.low)} y2={heightOf(passRate.high)} />
                <circle class="effect-estimate" cx={x} cy={heightOf(passRate.estimate)} r="5" />
              </g>
            ),
          ];
        })}
        <text x="0" y="100%" dy="-4">
          {dayOf(first)}
        </text>
        <text x="100%" y="100%" dy="-4" text-anchor="end">
          {dayOf(last)}
        </text>
      </svg>
      <figcaption>
        The pass rate and its 95% interval, run by run. Red is worse than the run before. A dashed line marks a change
        in the model's name or reported version.
      </figcaption>
    </figure>
  );
}
