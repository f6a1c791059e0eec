/** Copies the element that `data-copy` names. Plain HTTP has no clipboard, so there it is only selected. */
export function enableCopying(button: HTMLElement): void {
  const source = document.getElementById(button.dataset.copy ?? '');
  if (!source) return;
  button.addEventListener('click', async () => {
    getSelection()?.selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Selected: now copy it';
    }
  });
}
