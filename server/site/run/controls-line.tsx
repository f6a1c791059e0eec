import type { JSX } from 'preact';
import type { HeldRun } from '../../holdings/holdings.js';
import { About, Figure, useMarks } from '../components/figure.js';
import { Link } from '../components/link.js';
import { tasksPath } from '../paths.js';

/** One sentence on the controls that vouched for a run, which leads to them. */
export function ControlsLine({ run }: { run: HeldRun }): JSX.Element {
  const records = [...run.controls.values()].flat().map(({ record }) => record);
  const about = useMarks().controlsLine(run.id, records);
  const total = records.flatMap(({ results }) => results).length;
  if (total === 0) return <Link to={tasksPath(run.id)}>Read the tasks.</Link>;
  return (
    <About tag="span" subject={about}>
      Before scoring,{' '}
      <Link to={tasksPath(run.id)}>
        <Figure name="behaved" /> control {total === 1 ? 'check' : 'checks'}
      </Link>{' '}
      came out as expected.
    </About>
  );
}
