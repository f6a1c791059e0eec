import type { ComponentChildren, JSX } from 'preact';
import { count, day } from '../figures.js';
import type { StoredText } from '../stored-text.js';
import { BlobLink } from './blob-link.js';
import { Notice } from './prose.js';

/** Well above any real answer, and low enough that an endless one cannot make a page that a phone cannot open. */
export const LONGEST_SHOWN = 300_000;

/** Stands where a text would. */
export function AbsenceNote({ stored }: { stored: Exclude<StoredText, { state: 'present' }> }): JSX.Element {
  if (stored.state === 'damaged') return <Notice tone="bad">The stored copy is damaged, so it is not shown.</Notice>;
  const { date, reason } = stored.by.record;
  return (
    <Notice tone="warn">
      Withdrawn on {day(date)}: <span class="name">{reason}</span>
    </Notice>
  );
}

/** A box that scrolls, which the keyboard must be able to reach. */
export function Scrolling(props: { label: string; class?: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region needs focus to be scrolled by keyboard.
    <section class="scrolls" aria-label={props.label} tabIndex={0}>
      <pre class={props.class}>{props.children}</pre>
    </section>
  );
}

export function TextBlock({ label, stored }: { label: string; stored: StoredText }): JSX.Element {
  if (stored.state !== 'present') return <AbsenceNote stored={stored} />;
  if (stored.text === '') return <p class="muted">It is empty.</p>;
  return (
    <>
      <Scrolling label={label}>{stored.text.slice(0, LONGEST_SHOWN)}</Scrolling>
      {stored.text.length > LONGEST_SHOWN && (
        <p class="footnote">
          These are the first {count(LONGEST_SHOWN)} of {count(stored.text.length)} characters.{' '}
          <BlobLink hash={stored.hash} compressed={stored.compressed}>
            Download all of it.
          </BlobLink>
        </p>
      )}
    </>
  );
}
