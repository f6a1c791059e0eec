export type PageFaultReason = 'endless_loop' | 'out_of_memory' | 'crashed' | 'navigated';

/** The page's own doing, which a score may hold against it. */
export class PageFault extends Error {
  override readonly name = 'PageFault';

  constructor(
    readonly reason: PageFaultReason,
    message: string,
  ) {
    super(message);
  }
}

export function leftThePage(): PageFault {
  return new PageFault('navigated', 'The page replaced itself with another, which the policy does not let load.');
}

/** The browser's or the machine's doing. It says nothing about the page, which stays unscored. */
export class BrowserFault extends Error {
  override readonly name: string = 'BrowserFault';
}

/** The page makes progress, but too slowly to finish here. A reader's graphics card might cope, so it is unscored. */
export class TooSlow extends BrowserFault {
  override readonly name = 'TooSlow';
}

/** The tab failed before the new page was in it, so its last page may be to blame. */
export class StaleTab extends BrowserFault {
  override readonly name = 'StaleTab';
}

/** An expression given to `evaluate` threw, never settled, or gave something that JSON cannot hold. */
export class ScriptError extends Error {
  override readonly name = 'ScriptError';
}
