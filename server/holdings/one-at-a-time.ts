/**
 * Runs `work` for callers who each need a result that is no older than their call. It never runs twice at once, and
 * all who call while it runs share the next run.
 */
export function oneAtATime<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | null = null;
  return () => {
    if (next) return next;
    next = running.then(() => {
      next = null;
      return work();
    });
    running = next.catch(() => {});
    return next;
  };
}
