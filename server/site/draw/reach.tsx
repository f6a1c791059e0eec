import type { JSX } from 'preact';
import type { Marked } from '../../../rig/boards/mark.js';
import { PICTURE_CHECK } from '../../../rig/kinds/simulation/frontier/names.js';
import type { Hash } from '../../../rig/records/hash.js';
import { type IndexedMeasure, indexedIn } from '../../../rig/records/score.js';
import { replayOf } from '../../holdings/exhibits.js';
import type { Holdings } from '../../holdings/holdings.js';
import { scaledTasksOf } from '../../holdings/scaled-tasks.js';
import { About, Figure } from '../components/figure.js';
import { Link } from '../components/link.js';
import { viewUrl } from '../components/stage.js';
import { scaledTaskPath } from '../paths.js';
import { aside } from '../questions.js';
import { useSite } from '../site-context.js';
import type { DrawEvidence } from './evidence.js';

/** What a draw reached on its task's scale. */
export interface Reach {
  measure: IndexedMeasure;
  about: Marked;
  task: Hash;
  replay: Hash | null;
}

const scaleOf = aside('scale', async (holdings, task: Hash) => (await scaledTasksOf(holdings)).get(task)?.scale);

export async function readReach(holdings: Holdings, { draw, score }: DrawEvidence): Promise<Reach | null> {
  const measure = indexedIn(score?.measures);
  const scale = score && measure && (await scaleOf(holdings, score.rubric));
  if (!scale) return null;
  return {
    measure,
    about: holdings.figures.marks.reach(draw.id, measure, scale),
    task: score.rubric,
    replay: replayOf(score),
  };
}

function ScaleBar({ index }: { index: number }): JSX.Element {
  const at = (value: number): string => `${((100 * value) / Math.max(100, index)).toFixed(1)}%`;
  return (
    <svg class="rate-bar" height="18" aria-hidden="true">
      <line class="rate-axis" x1="0" x2="100%" y1="9" y2="9" />
      {[0, 100].map((tick) => (
        <line class="rate-axis" x1={at(tick)} x2={at(tick)} y1="2" y2="16" />
      ))}
      <line class="rate-interval" x1="0" x2={at(index)} y1="9" y2="9" />
      <circle class="rate-estimate" cx={at(index)} cy="9" r="5" />
    </svg>
  );
}

/** Each is a link to the replay, which the site's script plays in the stage. */
function Replays({ trials, replay }: { trials: string[]; replay: Hash }): JSX.Element {
  const address = viewUrl(useSite().config.artifactUrl, replay);
  return (
    <nav class="replays" aria-label="Play a scored trial">
      <p class="footnote">Play the trial that was scored</p>
      {trials.map((trial) => (
        <a class="button" href={`${address}#trial=${encodeURIComponent(trial)}`} data-replay>
          ▸ {trial}
        </a>
      ))}
    </nav>
  );
}

export function ReachPanel({ reach: { measure, about, task, replay } }: { reach: Reach }): JSX.Element {
  const trials = measure.checks.map(({ id }) => id).filter((id) => id !== PICTURE_CHECK);
  return (
    <div class="reach">
      <About tag="figure" subject={about}>
        <p class="reach-summary">
          <Figure name="summary" />
        </p>
        <p class="tile">
          Index{' '}
          <b>
            <Figure name="index" />
          </b>{' '}
          <Figure name="value" />
        </p>
        <ScaleBar index={measure.index} />
        <p class="reach-ends">
          <span>
            Plain, at 0: <Figure name="plain" />
          </span>{' '}
          <span>
            Best known, at 100: <Figure name="best" />
          </span>
        </p>
      </About>
      {replay && <Replays trials={trials} replay={replay} />}
      <p>
        <Link to={scaledTaskPath(task)}>The record on this task</Link>
      </p>
    </div>
  );
}
