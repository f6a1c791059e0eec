import type { Handover } from '../meter/handover.js';
import { installMeter, uncharged } from '../meter/inside/install.js';
import { loadPage } from '../meter/inside/load-page.js';
import { notifyObservers } from '../meter/inside/observers.js';
import { type Operations, operations } from '../meter/inside/operations.js';
import { addBadge } from './badge.js';
import { asideOf, draw } from './drawing.js';
import { afterPainting, play } from './player.js';
import type { Programme, ReplayedTrial } from './programme.js';

// Provided by the script that wraps this bundle; see metered-page.ts.
declare const handover: Handover & Programme;
declare function expose(parts: { operations: Operations }): void;

const realTimeout = setTimeout.bind(window);
const wanted = new URLSearchParams(location.hash.slice(1)).get('trial');
const chosen = handover.trials.find(({ id }) => wanted === null || id === wanted);
let onResize = (): void => {};

function start(replayed: ReplayedTrial): void {
  const badge = addBadge(replayed.id);
  // The page's controls do nothing here, and should not seem to.
  if (document.body) document.body.inert = true;
  loadPage(handover, (hook, time) => {
    if (typeof hook === 'string')
      return badge(
        'broke',
        uncharged(() => hook.split('\n')[0] ?? ''),
      );
    const aside = asideOf(handover, time);
    let hasStarted = false;
    const show = (): void => aside(() => draw(hook, time));
    // The page's own listeners cannot run when the browser calls them, so they are called again from here.
    onResize = () => {
      aside(() => dispatchEvent(new Event('resize')));
      aside(notifyObservers);
      if (hasStarted) show();
    };
    badge('playing', 'starting', 0);
    afterPainting(() => {
      hasStarted = true;
      play({ hook, handover, replayed, badge, draw: show });
    });
  });
}

addEventListener('resize', (event) => {
  if (!event.isTrusted) return;
  uncharged(() => event.stopImmediatePropagation());
  onResize();
});
addEventListener('hashchange', () => location.reload());
// Not during the event itself, or the page's own listeners would hear it twice.
addEventListener(
  'load',
  () => realTimeout(() => (chosen ? start(chosen) : addBadge(wanted ?? '')('broke', 'there is no such trial'))),
  { once: true },
);
installMeter();
expose({ operations });
