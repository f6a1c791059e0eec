import type { ComponentChildren, JSX } from 'preact';
import { originOf } from '../../../rig/boards/board.js';
import { About, Figure, useMarks } from '../components/figure.js';
import { OriginBadge, OutcomeBadge, Scoreline } from '../components/labels.js';
import { Link } from '../components/link.js';
import { Stage } from '../components/stage.js';
import { type PlacedDraw, taskOf, withdrawalOf } from '../lookup.js';
import { drawPath } from '../paths.js';
import { useSite } from '../site-context.js';
import { MOST_SIDE_BY_SIDE } from './side-by-side-limit.js';

/** An export needs its script to put chosen draws side by side. The live server does not. */
function usePickerClass(name: string): string {
  return useSite().config.mode === 'static' ? `${name} needs-script` : name;
}

interface CardOptions {
  pickable?: boolean;
  /** A heading above has named the task. */
  ofOneTask?: boolean;
}

function Card({ run, draw, pickable, ofOneTask }: PlacedDraw & CardOptions): JSX.Element {
  const { holdings } = useSite();
  const pickClass = usePickerClass('pick');
  const what = `${taskOf({ run, draw }).title}, draw ${draw.repeat + 1}`;
  return (
    <About tag="li" class="card" subject={useMarks().drawCard(draw)}>
      <Stage run={run} draw={draw} />
      <p class="card-title">
        <Link to={drawPath(draw.id)}>
          <span class="name">
            <Figure name="model" />
          </span>
          <span class="unseen">: {what}</span>
        </Link>
      </p>
      <p class="muted">{ofOneTask ? `Draw ${draw.repeat + 1}` : what}</p>
      <p>
        <OutcomeBadge draw={draw} /> <OriginBadge origin={originOf(run.plan, draw.model)} />{' '}
        <Scoreline measures={draw.measures} />
      </p>
      {pickable && draw.artifact && !withdrawalOf(holdings, draw.artifact) && (
        <label class={pickClass}>
          <input type="checkbox" name="draw" value={draw.id} /> Choose
          <span class="unseen">{` ${draw.model}: ${what}`}</span>
        </label>
      )}
    </About>
  );
}

export function Cards({ draws, ...options }: { draws: PlacedDraw[] } & CardOptions): JSX.Element | null {
  if (draws.length === 0) return null;
  return (
    <ul class="cards">
      {draws.map((placed) => (
        <Card {...placed} {...options} />
      ))}
    </ul>
  );
}

/** Goes around pickable cards. */
export function Picker({ children }: { children: ComponentChildren }): JSX.Element {
  const { base } = useSite();
  return (
    <form class="picker" method="get" action={`${base}/side-by-side/`}>
      {children}
      <div class={usePickerClass('picker-bar')}>
        <button type="submit" class="button primary">
          Run side by side
        </button>
        <span class="muted">Choose 2 to {MOST_SIDE_BY_SIDE} draws.</span>
      </div>
    </form>
  );
}
