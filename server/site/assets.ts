import { browserAsset } from '../../rig/package-files.js';
import { CONFIG_PATH } from '../../rig/publication/archive/config.js';
import { thumbnailPath } from './paths.js';
import { NOT_FOUND, problemPage } from './problem.js';
import { type Route, singleRoute } from './route.js';

const SCRIPT = 'text/javascript; charset=utf-8';

// The site's own figure: an interval with its estimate.
const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#14568f"/>' +
  '<path d="M6 16h20M6 11v10M26 11v10" stroke="#fff" stroke-width="2.5"/><circle cx="18" cy="16" r="4.5" fill="#fff"/></svg>';

function bundled(name: string, type: string): Route {
  return singleRoute(`/assets/${name}`, () => ({ type, content: browserAsset(name) }));
}

export const assetRoutes: Route[] = [
  bundled('site.css', 'text/css; charset=utf-8'),
  bundled('site.js', SCRIPT),
  bundled('verify.js', SCRIPT),
  singleRoute('/assets/icon.svg', () => ({ type: 'image/svg+xml', content: ICON })),
  singleRoute(CONFIG_PATH, ({ config: { tool, mode, title, siteUrl, artifactUrl } }) => ({
    type: 'application/json; charset=utf-8',
    content: `${JSON.stringify({ tool, mode, title, siteUrl, artifactUrl })}\n`,
  })),
  // Static hosts send this file for a path that they do not have.
  singleRoute('/404.html', () => ({ ...problemPage(NOT_FOUND), status: 200 })),
  {
    path: '/thumbnails/:hash.png',
    render: async ({ holdings, params: { hash = '' } }) =>
      (await holdings.exhibits.hasPicture(hash))
        ? { type: 'image/png', content: await holdings.store.getBlob(hash) }
        : null,
    async *paths({ exhibits, publication }) {
      for await (const hash of exhibits.everyPicture()) if (!publication.withdrawn.has(hash)) yield thumbnailPath(hash);
    },
  },
];
