import { enableBundling } from './browser/bundling.js';
import { enableCopying } from './browser/copying.js';
import { enableFinding } from './browser/finding.js';
import { enablePicker } from './browser/picker.js';
import { enablePlayer } from './browser/player.js';
import { enableReplays } from './browser/replays.js';
import { enableSideBySide } from './browser/side-by-side.js';
import { enableVerifying } from './browser/verifying.js';
import { followClaimedModel } from './competence/competence-switch.js';
import { enableSavingPng } from './leaderboard/chart/save-png.js';
import { followProgress } from './run/follow.js';

// Every page reads well without this script. It adds what markup alone cannot do.
document.documentElement.classList.add('scripted');

function enableAll(root: ParentNode): void {
  const each = (selector: string, enable: (element: HTMLElement) => unknown): void => {
    for (const element of root.querySelectorAll<HTMLElement>(selector)) enable(element);
  };
  // First, since it sets the size of its players' stages.
  each('.side-by-side', enableSideBySide);
  each('.player', enablePlayer);
  each('.replays', enableReplays);
  each('.picker', enablePicker);
  each('[data-index]', enableFinding);
  each('[data-copy]', enableCopying);
  each('[data-bundle]', enableBundling);
  each('[data-verify]', enableVerifying);
  each('.competence-switch', followClaimedModel);
  each('[data-png]', enableSavingPng);
}

document.addEventListener('DOMContentLoaded', () => {
  enableAll(document);
  const main = document.querySelector<HTMLElement>('.follows main');
  if (main) void followProgress(main, enableAll);
});

// A page that comes back from the browser's cache still has what was last chosen in its filters.
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) for (const form of document.querySelectorAll<HTMLFormElement>('.form-get')) form.reset();
});
