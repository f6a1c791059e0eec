// All that these tests take from inside the project. When code moves, or gains a newer version, point the loader
// at the released version: the digests stay as they are. Each is loaded on demand, so one test pays for one piece.

export const internals = {
  library: () => import('../index.js'),
  kinds: () => import('../kinds/kinds.js'),
  commands: () => import('../cli/command-list.js'),
  routes: () => import('../../server/site/routes.js'),
  reading: () => import('../providers/read.js'),
  view: () => import('../kinds/simulation/view/view.js'),
  extraction: async () => ({
    ...(await import('../kinds/inline-reasoning.js')),
    ...(await import('../kinds/simulation/extract/extract.js')),
  }),
  items: async () => ({
    ...(await import('../kinds/competence/tasks.js')),
    ...(await import('../kinds/competence/choices.js')),
  }),
  check: async () => ({
    ...(await import('../check/design.js')),
    ...(await import('../check/designed-tasks.js')),
    ...(await import('../check/decide/decide.js')),
    ...(await import('../check/decide/identity.js')),
    ...(await import('../check/decide/pilot.js')),
    ...(await import('../check/baseline-summary.js')),
  }),
  patch: async () => ({
    ...(await import('../kinds/repo/edits/read-edits.js')),
    ...(await import('../kinds/repo/edits/apply.js')),
    ...(await import('../kinds/repo/prompt.js')),
    ...(await import('../kinds/repo/sandbox/log.js')),
    ...(await import('../kinds/repo/score/read-logs.js')),
    ...(await import('../kinds/repo/score/trend.js')),
  }),
  statistics: async () => ({
    ...(await import('../stats/intervals.js')),
    ...(await import('../stats/pass-at-k.js')),
    ...(await import('../stats/difference.js')),
    ...(await import('../stats/exact-test.js')),
    ...(await import('../stats/rank-test.js')),
    ...(await import('../stats/told-apart.js')),
  }),
  report: async () => ({
    ...(await import('../report/summary.js')),
    ...(await import('../report/ranking.js')),
  }),
  async memoryStore() {
    const [{ Store }, { memoryBackend }] = await Promise.all([
      import('../store/store.js'),
      import('../store/memory.js'),
    ]);
    return new Store(memoryBackend());
  },
};
