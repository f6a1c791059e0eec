// What a reader can choose on the live site: the two sides, the margin, and what to do about unlike runs.
import type { JSX } from 'preact';
import type { CompareOptions } from '../../../rig/compare/comparison.js';
import { parsePoints } from '../../../rig/compare/points.js';
import { DEFAULT_TERMS } from '../../../rig/compare/verdict/terms.js';
import { KeepbenchError } from '../../../rig/records/errors.js';
import { shortId } from '../../../rig/records/hash.js';
import { Form, Select } from '../components/form.js';
import { day } from '../figures.js';
import { useSite } from '../site-context.js';
import { catalogueOf, type Entry, type EntryPair } from './entries.js';
import { COMPARE_PATH, sideSegments } from './paths.js';

const ENTRIES_OFFERED = 200;
const DEFAULT_MARGIN = String(DEFAULT_TERMS.margin * 100);

export function optionsIn(query: URLSearchParams): CompareOptions {
  const parsed = parsePoints(query.get('margin') || DEFAULT_MARGIN, 'margin');
  if ('fix' in parsed) throw new KeepbenchError('bad_input', 'That margin cannot be used.', parsed.fix);
  return {
    terms: () => ({ ...DEFAULT_TERMS, margin: parsed.fraction }),
    sharedTasks: query.get('unlike') === 'shared',
    allowUnlike: query.get('unlike') === 'allow',
    basis: query.get('basis') ? query.getAll('basis') : undefined,
  };
}

function optionOf(entry: Entry): [string, string] {
  const { suite, createdAt } = entry.held.plan;
  return [sideSegments(entry), `${entry.model} · ${shortId(entry.run)} · ${day(createdAt)} · ${suite.name}`];
}

export function Choices({ pair, query }: { pair: EntryPair; query: URLSearchParams }): JSX.Element {
  const newest = [...catalogueOf(useSite().holdings).entries.values()].slice(0, ENTRIES_OFFERED);
  const entries = [...new Set([...newest, ...pair])];
  const measures = [...new Set(entries.flatMap((entry) => entry.held.report.basis))].sort();
  const options = entries.map(optionOf);
  return (
    <div class="compare-choices">
      <Form to={COMPARE_PATH} label="Choose two runs">
        <Select label="Baseline" name="baseline" value={sideSegments(pair[0])} options={options} />
        <Select label="Candidate" name="candidate" value={sideSegments(pair[1])} options={options} />
        <label class="field">
          <span>Margin in points</span>
          <input name="margin" inputMode="decimal" size={6} value={query.get('margin') || DEFAULT_MARGIN} />
        </label>
        <Select
          label="Judge on"
          name="basis"
          value={query.get('basis') ?? ''}
          options={[['', 'every score'], ...measures.map((name): [string, string] => [name, `${name} alone`])]}
        />
        <Select
          label="If tasks are unlike"
          name="unlike"
          value={query.get('unlike') ?? ''}
          options={[
            ['', 'do not compare'],
            ['shared', 'use the unchanged ones'],
            ['allow', 'pair them by id'],
          ]}
        />
        <button class="button" type="submit">
          Compare
        </button>
      </Form>
    </div>
  );
}
