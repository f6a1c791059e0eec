import { DIALOG_EVENT } from '../../view/shim.js';
import type { Sighting } from './driver.js';

const MOST_KEPT = 200;

/** Listens, ahead of the page, for what cannot be seen from outside. Returns a function that hands over the news. */
export function watchPage(): () => Sighting[] {
  let sightings: Sighting[] = [];
  let failures: [Event, Sighting][] = [];
  const note = (sighting: Sighting): void => {
    if (sightings.length < MOST_KEPT) sightings[sightings.length] = sighting;
  };
  const noteFailure = (event: Event, text: string, line?: number): void => {
    if (event.isTrusted && failures.length < MOST_KEPT)
      failures[failures.length] = [event, { kind: 'error', text, line }];
  };

  addEventListener(
    'error',
    (event: Event) => {
      if (event instanceof ErrorEvent) noteFailure(event, String(event.error?.stack ?? event.message), event.lineno);
      else if (event.target instanceof HTMLScriptElement) note({ kind: 'script', text: event.target.src });
    },
    true,
  );
  addEventListener(
    'unhandledrejection',
    (event) => noteFailure(event, String(event.reason?.stack ?? event.reason)),
    true,
  );
  addEventListener(
    'securitypolicyviolation',
    (event) => event.isTrusted && note({ kind: 'blocked', text: event.blockedURI || event.effectiveDirective }),
    true,
  );
  addEventListener(DIALOG_EVENT, (event) => {
    event.preventDefault();
    note({ kind: 'dialog', text: (event as CustomEvent<string>).detail });
  });

  return () => {
    // The browser itself tells the rig of every error but those that the page silenced.
    for (const [event, sighting] of failures) if (event.defaultPrevented) note(sighting);
    const news = sightings;
    sightings = [];
    failures = [];
    return news;
  };
}
