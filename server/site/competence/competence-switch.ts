/** Runs in the browser: greys out the competence switch while the chosen model has no competence data. */
export function followClaimedModel(): void {
  const toggle = document.querySelector<HTMLInputElement>('.competence-switch input');
  const claimed = toggle?.form?.querySelector<HTMLSelectElement>('select[name="baseline"]');
  if (!toggle || !claimed) return;
  const follow = (): void => {
    const hasData = claimed.selectedOptions[0]?.dataset.competence === 'true';
    if (toggle.disabled === hasData) toggle.checked = hasData;
    toggle.disabled = !hasData;
  };
  claimed.addEventListener('change', follow);
  // Going back restores the chosen model without a change event.
  window.addEventListener('pageshow', follow);
}
