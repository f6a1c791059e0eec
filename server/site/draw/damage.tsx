import type { JSX } from 'preact';
import { shortId } from '../../../rig/records/hash.js';
import { unlessDamaged } from '../../holdings/damage.js';
import { findDamage } from '../../holdings/stranded.js';
import { Message, Notice, PageHeader, Part } from '../components/prose.js';
import { listed } from '../outcome.js';
import type { Page, PageRequest } from '../route.js';
import { readStoredText } from '../stored-text.js';
import { Fold } from './exchange.js';

const REPAIR = 'The archive’s owner can restore it from a mirror, with `keepbench verify --repair-from`.';

export function DamageNotice({ parts }: { parts: { name: string }[] }): JSX.Element | null {
  if (parts.length === 0) return null;
  return (
    <Notice tone="bad">
      <b>Damaged: {listed(parts.map(({ name }) => name))}.</b> What is stored is missing or does not match its checksum,
      so it is not shown. <Message text={REPAIR} />
    </Notice>
  );
}

/** What is left of a draw's page when a record that it needs is damaged. Null if there is no such draw. */
export async function damagedDrawPage(
  { holdings }: PageRequest,
  id: string,
  layout: Page['layout'],
): Promise<Page | null> {
  const damage = await findDamage(holdings, id);
  if (!damage) return null;
  const record = await unlessDamaged(holdings.store.getRecord(id, 'draw'));
  const texts = record && !layout ? [record.prompt, record.answer] : [];
  const [prompt, answer] = await Promise.all(texts.map((hash) => readStoredText(holdings, hash)));
  const title = record ? `${record.task}, by ${record.model}` : `Draw ${shortId(id)}`;
  const description = 'Its scores cannot be shown until the record is restored.';
  return {
    title,
    description,
    layout,
    runs: [damage.run],
    draws: [id],
    body: (
      <>
        <DamageNotice parts={damage.damaged.length > 0 ? damage.damaged : [{ name: 'another record of its run' }]} />
        <PageHeader kicker={`Run ${shortId(damage.run)}`} title={title}>
          {description}
        </PageHeader>
        {prompt && answer && (
          <Part id="exchange" title="Prompt and answer">
            <Fold title="Prompt" stored={prompt} />
            <Fold title="Full answer" stored={answer} open />
          </Part>
        )}
      </>
    ),
  };
}
