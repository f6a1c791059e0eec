import type { JSX } from 'preact';
import { Figure } from './figure.js';

export interface Rate {
  estimate: number;
  low: number;
  high: number;
}

const at = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** A rate from 0 to 1 with its interval, written and drawn. */
export function RateBar({ rate }: { rate: Rate | null }): JSX.Element {
  if (!rate)
    return (
      <span class="muted">
        <Figure name="rate" />
      </span>
    );
  return (
    <span class="rate">
      <b>
        <Figure name="rate" />
      </b>
      <svg class="rate-bar" height="18" aria-hidden="true">
        <line class="rate-axis" x1="0" x2="100%" y1="9" y2="9" />
        {[0, 0.5, 1].map((tick) => (
          <line class="rate-axis" x1={at(tick)} x2={at(tick)} y1="5" y2="13" />
        ))}
        <line class="rate-interval" x1={at(rate.low)} x2={at(rate.high)} y1="9" y2="9" />
        <circle class="rate-estimate" cx={at(rate.estimate)} cy="9" r="5" />
      </svg>
      <small>
        <span class="unseen">95% interval </span>
        <Figure name="interval" />
      </small>
    </span>
  );
}
