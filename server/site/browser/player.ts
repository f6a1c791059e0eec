import { FRAME_SANDBOX } from '../../../rig/kinds/simulation/view/policy.js';

/** Models write for a desktop window, so a smaller stage shows the page scaled down rather than cropped. */
const DESIGN = { width: 960, height: 720 };

let startedByClick: (() => void) | null = null;

function frameFor({ dataset }: HTMLElement): HTMLIFrameElement {
  const frame = document.createElement('iframe');
  frame.setAttribute('sandbox', FRAME_SANDBOX);
  frame.title = dataset.title ?? '';
  frame.src = dataset.view ?? '';
  return frame;
}

/** Start, stop, restart, fit and full screen, for one artifact. */
export function enablePlayer(player: HTMLElement): void {
  const stage = player.querySelector<HTMLElement>('.stage');
  const poster = player.querySelector<HTMLElement>('.poster');
  if (!stage || !poster) return;
  const button = (name: string): HTMLElement | null => player.querySelector(`[data-action="${name}"]`);
  let fitted = true;

  const fit = (): void => {
    const scale = fitted ? Math.min(1, stage.clientWidth / DESIGN.width, stage.clientHeight / DESIGN.height) : 1;
    stage.style.setProperty('--scale', String(scale || 1));
  };
  const setRunning = (running: boolean): void => {
    stage.querySelector(':scope > iframe')?.remove();
    if (running) stage.append(frameFor(player));
    poster.hidden = running;
    player.classList.toggle('running', running);
  };
  const setExpanded = (expanded: boolean): void => {
    player.classList.toggle('expanded', expanded);
    button('expand')?.replaceChildren(expanded ? 'Leave full screen' : 'Full screen');
    // Where there is no full screen, as on an iPhone, the class alone fills the window.
    if (expanded) player.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  };
  const stop = (): void => {
    setRunning(false);
    if (player.classList.contains('expanded')) setExpanded(false);
  };

  poster.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (player.closest('.card')) {
      // One card at a time, or a phone ends up running the whole gallery.
      startedByClick?.();
      startedByClick = stop;
    }
    setRunning(true);
    button('stop')?.focus({ preventScroll: true });
  });
  button('stop')?.addEventListener('click', () => {
    stop();
    poster.focus({ preventScroll: true });
  });
  button('restart')?.addEventListener('click', () => setRunning(true));
  button('expand')?.addEventListener('click', () => setExpanded(!player.classList.contains('expanded')));
  button('fit')?.addEventListener('click', () => {
    fitted = !fitted;
    button('fit')?.replaceChildren(fitted ? 'Actual size' : 'Fit');
    fit();
  });
  player.addEventListener('fullscreenchange', () => {
    if (!document.fullscreenElement) setExpanded(false);
  });
  new ResizeObserver(fit).observe(stage);
}
