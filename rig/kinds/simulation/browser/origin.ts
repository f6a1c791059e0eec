import type { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';
import { ARTIFACT_HEADERS, LIBRARY_HEADERS, LIBRARY_TYPE, VIEW_TYPE } from '../../../../server/artifacts/policy.js';
import type { View } from '../view/view.js';
import { leftThePage } from './faults.js';
import type { Tab } from './tab.js';

/** Never looked up: the tab's requests are answered from memory. */
export const ORIGIN = 'https://artifacts.invalid';
export const VIEW_URL = `${ORIGIN}/a/view`;

const PER_DOCUMENT_EVENTS = ['Fetch.requestPaused', 'Page.frameNavigated', 'Page.frameStoppedLoading'];

interface Answer {
  responseCode: number;
  responseHeaders: { name: string; value: string }[];
  body: string;
}

function answer(responseCode: number, headers: Record<string, string>, bytes?: Buffer): Answer {
  const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
  return { responseCode, responseHeaders, body: bytes?.toString('base64') ?? '' };
}

/** Loads a view with the headers that readers get, and refuses every request that is not for one of its libraries. */
export async function showView(
  tab: Tab,
  view: Pick<View, 'html' | 'libraries'>,
  onRefused: (url: string) => void,
): Promise<void> {
  const session = tab.session as CDPSession & EventEmitter;
  let viewSent = false;

  const answerTo = (url: string, isDocument: boolean): Answer => {
    if (!viewSent && url === VIEW_URL) {
      viewSent = true;
      return answer(200, { ...ARTIFACT_HEADERS, 'Content-Type': VIEW_TYPE }, view.html);
    }
    const { origin, pathname } = new URL(url);
    const library = origin === ORIGIN && !isDocument && view.libraries.get(pathname.slice(1));
    if (library) return answer(200, { ...LIBRARY_HEADERS, 'Content-Type': LIBRARY_TYPE }, library);
    if (pathname !== '/favicon.ico') onRefused(url);
    // "No content" cancels a navigation and leaves the page as it is.
    return answer(isDocument ? 204 : 404, LIBRARY_HEADERS);
  };

  for (const event of PER_DOCUMENT_EVENTS) session.removeAllListeners(event);
  session.on('Fetch.requestPaused', ({ requestId, request, resourceType }) => {
    const response = answerTo(request.url, resourceType === 'Document');
    // It fails only when the tab is gone, which the tab reports.
    session.send('Fetch.fulfillRequest', { requestId, ...response }).catch(() => {});
  });
  let documents = 0;
  session.on('Page.frameNavigated', ({ frame }) => frame.id === tab.id && ++documents > 1 && tab.fail(leftThePage()));

  // Unlike the load event, this also comes for a page that stops its own loading.
  const loaded = new Promise<void>((resolve) => {
    session.on('Page.frameStoppedLoading', ({ frameId }) => documents > 0 && frameId === tab.id && resolve());
  });
  const navigating = session.send('Page.navigate', { url: VIEW_URL }).then(({ errorText }) => {
    if (errorText) throw new Error(errorText);
  });
  await tab.guard(Promise.all([navigating, loaded]));
}

/** Ends whatever the tab was running, and leaves an empty page under the same policy. */
export async function showBlank(tab: Tab): Promise<void> {
  (tab.session as CDPSession & EventEmitter).removeAllListeners('Runtime.exceptionThrown');
  await tab.setStartupScript(null);
  await showView(
    tab,
    { html: Buffer.from('<!doctype html><script>name = ""</script>'), libraries: new Map() },
    () => {},
  );
}
