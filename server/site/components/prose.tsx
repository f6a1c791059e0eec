import type { ComponentChildren, JSX } from 'preact';

interface PageHeaderProps {
  /** A small line above the title that says what sort of page this is. */
  kicker?: ComponentChildren;
  title: ComponentChildren;
  /** The standfirst: a sentence or two. */
  children?: ComponentChildren;
}

export function PageHeader({ kicker, title, children }: PageHeaderProps): JSX.Element {
  return (
    <header class="page-header">
      {kicker && <p class="kicker">{kicker}</p>}
      <h1>{title}</h1>
      {children && <p class="standfirst">{children}</p>}
    </header>
  );
}

interface PartProps {
  id: string;
  title: ComponentChildren;
  intro?: ComponentChildren;
  children?: ComponentChildren;
}

/** A section of a page, which `#id` links to. */
export function Part({ id, title, intro, children }: PartProps): JSX.Element {
  return (
    <section class="part" id={id}>
      <h2>{title}</h2>
      {intro && <p class="intro">{intro}</p>}
      {children}
    </section>
  );
}

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

interface TonedProps {
  tone?: Tone;
  children: ComponentChildren;
}

export function Badge({ tone = 'plain', children }: TonedProps): JSX.Element {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}

export function Notice({ tone = 'plain', children }: TonedProps): JSX.Element {
  return <div class={`notice tone-${tone}`}>{children}</div>;
}

export type Fact = [name: string, value: ComponentChildren];

/** Names and values. A fact with no value is left out. */
export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A message written for the terminal, where commands stand in backticks. */
export function Message({ text }: { text: string }): JSX.Element {
  return <>{text.split('`').map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}
