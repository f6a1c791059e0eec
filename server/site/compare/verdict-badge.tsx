import type { JSX } from 'preact';
import type { Verdict } from '../../../rig/compare/verdict/terms.js';
import { Figure } from '../components/figure.js';
import { Badge, type Tone } from '../components/prose.js';

export const VERDICT_TONES: Record<Verdict, Tone> = { worse: 'bad', not_worse: 'good', inconclusive: 'warn' };

export function VerdictBadge({ verdict }: { verdict: Verdict }): JSX.Element {
  return (
    <Badge tone={VERDICT_TONES[verdict]}>
      <Figure name="verdict" />
    </Badge>
  );
}
