/** Plays a scored trial in the page's stage. Pressed again, it gives the stage back to the page as it was written. */
export function enableReplays(list: HTMLElement): void {
  const player = document.querySelector<HTMLElement>('.draw-top .player');
  if (!player) return;
  const ownView = player.dataset.view;
  const links = [...list.querySelectorAll<HTMLAnchorElement>('[data-replay]')];
  for (const link of links) {
    link.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const wasPlaying = link.hasAttribute('aria-current');
      for (const other of links) other.removeAttribute('aria-current');
      if (!wasPlaying) link.setAttribute('aria-current', 'true');
      player.dataset.view = wasPlaying ? ownView : link.href;
      player.querySelector<HTMLElement>('[data-action="restart"]')?.click();
      player.scrollIntoView({ block: 'nearest' });
    });
  }
}
