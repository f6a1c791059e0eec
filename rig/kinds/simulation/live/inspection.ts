import { browserAsset } from '../../../package-files.js';
import type { ArtifactPage } from '../browser/artifact-page.js';
import type { Inspector } from './inside/inspector.js';

const prepared = new WeakSet<ArtifactPage>();

/** Calls one of the inspector's methods on a page. */
export function ask<Method extends keyof Inspector>(
  page: ArtifactPage,
  method: Method,
  ...args: Parameters<Inspector[Method]>
): Promise<ReturnType<Inspector[Method]>> {
  const setUp = prepared.has(page) ? '' : browserAsset('inspector.js');
  prepared.add(page);
  return page.inspect(`${setUp}; inspector.${method}(...${JSON.stringify(args)})`);
}
