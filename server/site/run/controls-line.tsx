import type { JSX } from 'preact';
import type { HeldRun } from '../../holdings/holdings.js';
import { Link } from '../components/link.js';
import { count, counted } from '../figures.js';
import { tasksPath } from '../paths.js';

/** One sentence on the controls that vouched for a run, which leads to them. */
export function ControlsLine({ run }: { run: HeldRun }): JSX.Element {
  const results = [...run.controls.values()].flat().flatMap(({ record }) => record.results);
  if (results.length === 0) return <Link to={tasksPath(run.id)}>Read the tasks.</Link>;
  const behaved = results.filter(({ ok }) => ok).length;
  return (
    <>
      Before scoring,{' '}
      <Link to={tasksPath(run.id)}>
        {count(behaved)} of {counted(results.length, 'control check')}
      </Link>{' '}
      came out as expected.
    </>
  );
}
