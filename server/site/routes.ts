import { apiRoutes } from './api/api.js';
import { blobListRoutes } from './api/blob-lists.js';
import { assetRoutes } from './assets.js';
import { routes as compareRoutes, pastComparisonRoute } from './compare/index.js';
import { actions as competenceActions, routes as competenceRoutes } from './competence/index.js';
import { correctionRoutes } from './corrections/corrections-page.js';
import { drawRoutes } from './draw/draw-page.js';
import { feedRoute } from './feed.js';
import { galleryRoutes } from './gallery/gallery-page.js';
import { sideBySideRoutes } from './gallery/side-by-side-page.js';
import { chartRoutes } from './leaderboard/chart/chart-page.js';
import { formerBoardRoutes } from './leaderboard/former-routes.js';
import { frontRoutes } from './leaderboard/front-page.js';
import { gridRoutes } from './leaderboard/grid-page.js';
import { rankingRoutes } from './leaderboard/ranking-page.js';
import { runBoardRoutes } from './leaderboard/run-boards.js';
import { methodRoute } from './method-page.js';
import { modelRoute } from './model/model-page.js';
import { actions as ratingActions, routes as ratingRoutes } from './ratings/index.js';
import type { Action, Route } from './route.js';
import { runRoutes } from './run/run-page.js';
import { runsRoutes } from './run/runs-page.js';
import { tasksRoutes } from './run/tasks-page.js';
import { scaledTaskRoute } from './task/record-page.js';
import { taskRoutes } from './task/task-page.js';

/** The first route that fits a path and has something there answers. */
export const ROUTES: Route[] = [
  ...assetRoutes,
  ...frontRoutes,
  ...rankingRoutes,
  ...runBoardRoutes,
  ...gridRoutes,
  ...chartRoutes,
  ...taskRoutes,
  modelRoute,
  ...galleryRoutes,
  ...sideBySideRoutes,
  ...runsRoutes,
  ...runRoutes,
  ...tasksRoutes,
  scaledTaskRoute,
  ...drawRoutes,
  ...compareRoutes,
  ...competenceRoutes,
  ...ratingRoutes,
  ...correctionRoutes,
  methodRoute,
  feedRoute,
  ...apiRoutes,
  ...blobListRoutes,
  // What no longer stands keeps its address.
  pastComparisonRoute,
  ...formerBoardRoutes,
];

export const ACTIONS: Action[] = [...competenceActions, ...ratingActions];
