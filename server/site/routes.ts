import { apiRoutes } from './api/api.js';
import { assetRoutes } from './assets.js';
import { routes as compareRoutes, pastComparisonRoute } from './compare/index.js';
import { actions as competenceActions, routes as competenceRoutes } from './competence/index.js';
import { correctionRoutes } from './corrections/corrections-page.js';
import { drawRoutes } from './draw/draw-page.js';
import { feedRoute } from './feed.js';
import { galleryRoutes } from './gallery/gallery-page.js';
import { sideBySideRoutes } from './gallery/side-by-side-page.js';
import { formerBoardRoutes } from './leaderboard/former-routes.js';
import { leaderboardRoutes } from './leaderboard/leaderboard-pages.js';
import { methodRoute } from './method-page.js';
import type { Action, Route } from './route.js';
import { runRoutes } from './run/run-page.js';
import { runsRoutes } from './run/runs-page.js';
import { tasksRoutes } from './run/tasks-page.js';
import { scaledTaskRoute } from './task/task-page.js';

/** The first route that fits a path and has something there answers. */
export const ROUTES: Route[] = [
  ...assetRoutes,
  ...leaderboardRoutes,
  ...galleryRoutes,
  ...sideBySideRoutes,
  ...runsRoutes,
  ...runRoutes,
  ...tasksRoutes,
  scaledTaskRoute,
  ...drawRoutes,
  ...compareRoutes,
  ...competenceRoutes,
  ...correctionRoutes,
  methodRoute,
  feedRoute,
  ...apiRoutes,
  // What no longer stands keeps its address.
  pastComparisonRoute,
  ...formerBoardRoutes,
];

export const ACTIONS: Action[] = competenceActions;
