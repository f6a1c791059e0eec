// Stryker and dependency-cruiser are installed beside the project's own packages, with a compiler that both can load.
import type { Project } from '../project.js';

const TOOLS = 'node_modules/.keepbench';
const PACKAGES = '@stryker-mutator/core@8.7.1 dependency-cruiser@16.10.4 typescript@5.9.3';

const MUTATE = String.raw`import { Stryker } from '../${TOOLS}/node_modules/@stryker-mutator/core/dist/src/index.js';

const isSource = (path) => /\.[cm]?[jt]sx?$/.test(path) && !/\.d\.[cm]?ts$/.test(path);
const mutate = process.env.KEEPBENCH_FILES.split('\n').filter(isSource).map((path) => path.replace(/[[\]*?(){}]/g, '[$&]'));
const options = {
  mutate,
  commandRunner: { command: process.env.KEEPBENCH_TEST },
  ...(process.env.KEEPBENCH_BUILD && { buildCommand: 'sh .keepbench/build.sh' }),
  configFile: '.keepbench/stryker.json',
};
const mutants = mutate.length > 0 ? await new Stryker(options).runMutationTest() : [];
// A mutant that a comment turns off counts as one that survived.
const caught = mutants.filter(({ status }) => status === 'Killed' || status === 'Timeout');
console.log('mutation score:', mutants.length > 0 ? ((100 * caught.length) / mutants.length).toFixed(1) : 'none');
`;

const STRYKER = { testRunner: 'command', inPlace: true, concurrency: 2, timeoutMS: 10_000, reporters: ['clear-text'] };

const RULES = `const tests = '(^|/)(tests?|__tests__|spec)/|[.](test|spec)[.]';
module.exports = {
  forbidden: [
    { name: 'no-circular', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-import-of-tests', severity: 'error', from: { pathNot: tests }, to: { path: tests, pathNot: 'node_modules' } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    ...(require('node:fs').existsSync('tsconfig.json') && { tsConfig: { fileName: 'tsconfig.json' } }),
  },
};
`;

/** Adds the mutation score and the dependency rule. The rules are the repository's own, where it has some. */
export function withTypescriptPreset(project: Project, paths: string[]): Project {
  const tools = `npm install --prefix ${TOOLS} --ignore-scripts --no-audit --no-fund ${PACKAGES}`;
  const sources = ['src', 'lib'].find((folder) => paths.some((path) => path.startsWith(`${folder}/`))) ?? '.';
  const rules =
    '"$(ls .dependency-cruiser.*js .dependency-cruiser.json 2>/dev/null | head -1 | grep . || echo .keepbench/rules.cjs)"';
  return {
    ...project,
    install: {
      command: project.install ? `${project.install.command} && ${tools}` : tools,
      folders: [...new Set([...(project.install?.folders ?? []), 'node_modules'])],
    },
    dependencyRule: project.dependencyRule ?? `${TOOLS}/node_modules/.bin/depcruise --config ${rules} ${sources}`,
    mutation: project.mutation ?? { command: 'node .keepbench/mutate.mjs', tolerance: 10 },
    files: {
      '.keepbench/mutate.mjs': MUTATE,
      '.keepbench/stryker.json': `${JSON.stringify(STRYKER)}\n`,
      // Stryker runs its build command without a shell.
      '.keepbench/build.sh': 'eval "$KEEPBENCH_BUILD"\n',
      '.keepbench/rules.cjs': RULES,
    },
  };
}
