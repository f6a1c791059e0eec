import { enableCopying } from './browser/copying.js';
import { enablePicker, fillSideBySide } from './browser/picker.js';
import { enablePlayer } from './browser/player.js';
import { enableReplays } from './browser/replays.js';
import { enableVerifying } from './browser/verifying.js';
import { followClaimedModel } from './competence/competence-switch.js';

// Every page reads well without this script. It adds what markup alone cannot do.
document.documentElement.classList.add('scripted');

document.addEventListener('DOMContentLoaded', () => {
  const each = (selector: string, enable: (element: HTMLElement) => unknown): void => {
    for (const element of document.querySelectorAll<HTMLElement>(selector)) enable(element);
  };
  each('.player', enablePlayer);
  each('.replays', enableReplays);
  each('.picker', enablePicker);
  each('[data-embeds]', fillSideBySide);
  each('[data-copy]', enableCopying);
  each('[data-verify]', enableVerifying);
  each('.competence-switch', followClaimedModel);
});
