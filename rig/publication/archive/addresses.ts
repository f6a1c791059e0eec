import { matchPath } from './paths.js';

/** The two folders of an export, one for each origin. */
export const SITE_FOLDER = 'site';
export const ARTIFACT_FOLDER = 'artifacts';

/** Every form of address that a site has ever given out. Links never break, so this list only grows. */
export const ADDRESSES: readonly string[] = [
  '/assets/site.css',
  '/assets/site.js',
  '/assets/verify.js',
  '/assets/icon.svg',
  '/site.json',
  '/404.html',
  '/thumbnails/:hash.png',
  '/',
  '/leaderboard',
  '/leaderboard/page/:page',
  '/leaderboard/:board',
  '/leaderboard/:board/page/:page',
  '/gallery',
  '/gallery/page/:page',
  '/runs/:run/draws',
  '/runs/:run/draws/page/:page',
  '/runs/:run/draws/:model',
  '/runs/:run/draws/:model/page/:page',
  '/runs/:run/draws/:model/:task',
  '/runs/:run/draws/:model/:task/page/:page',
  '/side-by-side',
  '/runs/:run/side-by-side/:task',
  '/runs',
  '/runs/page/:page',
  '/runs/:run',
  '/runs/:run/page/:page',
  '/runs/:run/versions/:snapshot',
  '/runs/:run/versions/:snapshot/page/:page',
  '/runs/:run/tasks',
  '/runs/:run/tasks/page/:page',
  '/draws/:draw',
  '/embed/:draw',
  '/compare',
  '/compare/:baselineRun/:baselineModel/:run/:model',
  '/models/:model',
  '/baselines',
  '/baselines/:run',
  '/checks/:run',
  '/api/baselines.json',
  '/corrections',
  '/corrections/page/:page',
  '/method',
  '/feed.xml',
  '/api/index.json',
  '/api/runs.json',
  '/api/runs/page/:page.json',
  '/api/runs/:run.json',
  '/api/runs/:run/draws.json',
  '/api/runs/:run/draws/page/:page.json',
  '/api/draws/:draw.json',
  '/api/leaderboards.json',
  '/api/leaderboards/page/:page.json',
  '/api/leaderboards/:board.json',
  '/api/leaderboards/:board/page/:page.json',
  '/api/corrections.json',
  '/api/corrections/page/:page.json',
];

export function isSiteAddress(path: string): boolean {
  return ADDRESSES.some((pattern) => matchPath(pattern, path));
}
