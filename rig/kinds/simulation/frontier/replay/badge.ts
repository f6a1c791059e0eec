import { uncharged } from '../meter/inside/install.js';

/** `same` and `different` say whether the states were the scored ones. */
export type Stage = 'playing' | 'same' | 'different' | 'broke';

const STYLE =
  'all:initial;position:fixed;z-index:2147483647;right:8px;bottom:8px;max-width:70%;padding:4px 9px;border-radius:4px;' +
  'font:12px/1.4 system-ui,sans-serif;color:#fff;pointer-events:none;';
const COLOURS: Record<Stage, string> = { playing: '#35506e', same: '#1c6b3c', different: '#8a4b00', broke: '#8f2323' };

export type Badge = (stage: Stage, text: string, share?: number) => void;

/** A small notice in the corner, which fills from the left as the trial goes on. */
export function addBadge(trialId: string): Badge {
  const badge = uncharged(() => document.createElement('keepbench-replay'));
  return (stage, text, share = 1) =>
    uncharged(() => {
      if (!badge.isConnected) document.documentElement.append(badge);
      badge.setAttribute('data-stage', stage);
      // Progress is not announced, as it changes on every frame.
      badge.setAttribute('role', stage === 'playing' ? 'timer' : 'status');
      badge.style.cssText = `${STYLE}background:linear-gradient(90deg,${COLOURS[stage]} ${share * 100}%,#222d 0)`;
      badge.textContent = `Trial ${trialId}: ${text}`;
    });
}
