export interface Verifier {
  verifyDraw(panel: HTMLElement): Promise<void>;
}

declare global {
  interface Window {
    keepbenchVerifier?: Verifier;
  }
}

function loadVerifier(url: string): Promise<Verifier | undefined> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    script.src = url;
    script.onload = script.onerror = () => resolve(window.keepbenchVerifier);
    document.head.append(script);
  });
}

/** The hashing code is several times the size of the rest, so it is fetched at the first click. */
export function enableVerifying(panel: HTMLElement): void {
  const output = panel.querySelector('output');
  panel.querySelector('button')?.addEventListener('click', async () => {
    output?.replaceChildren('Hashing…');
    const verifier = window.keepbenchVerifier ?? (await loadVerifier(panel.dataset.verify ?? ''));
    if (verifier) await verifier.verifyDraw(panel);
    else output?.replaceChildren('The hashing script could not be loaded. Nothing was checked.');
  });
}
