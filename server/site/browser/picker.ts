import { MOST_SIDE_BY_SIDE } from '../gallery/side-by-side-limit.js';
import { enablePlayer } from './player.js';

/** Keeps the choice of draws between two and the most that can run side by side. */
export function enablePicker(form: HTMLElement): void {
  const boxes = [...form.querySelectorAll<HTMLInputElement>('input[name="draw"]')];
  const submit = form.querySelector<HTMLButtonElement>('button[type="submit"]');
  const update = (): void => {
    const chosen = boxes.filter((box) => box.checked).length;
    for (const box of boxes) box.disabled = !box.checked && chosen >= MOST_SIDE_BY_SIDE;
    if (submit) submit.disabled = chosen < 2;
  };
  form.addEventListener('change', update);
  window.addEventListener('pageshow', update);
  update();
}

async function fetchSpecimen(url: string): Promise<HTMLElement> {
  const response = await fetch(url).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? '', 'text/html');
  const main = page.querySelector('.embed main');
  const holder = document.createElement('div');
  holder.append(...(main ? document.adoptNode(main).childNodes : ['This draw is not in the archive.']));
  return holder;
}

/** A static host reads no query, so an export puts the chosen draws together here, from their embed pages. */
export async function fillSideBySide(grid: HTMLElement): Promise<void> {
  const ids = new URLSearchParams(location.search).getAll('draw').filter((id) => /^[0-9a-f]{64}$/.test(id));
  const chosen = [...new Set(ids)].slice(0, MOST_SIDE_BY_SIDE);
  if (chosen.length === 0) return;
  grid.replaceChildren(
    ...(await Promise.all(chosen.map((id) => fetchSpecimen(`${grid.dataset.embeds}/${id}/index.html`)))),
  );
  for (const player of grid.querySelectorAll<HTMLElement>('.player')) enablePlayer(player);
}
