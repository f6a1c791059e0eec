import { dirname } from 'node:path';
import * as z from 'zod';
import { KeepbenchError } from '../../../records/errors.js';
import { decodeText } from '../../../user-files/text-file.js';
import { matcher } from '../problem.js';
import { type Project, projectSchema } from '../project.js';
import type { Tree } from '../tree/tree.js';
import { withTypescriptPreset } from './typescript-preset.js';

export const TEST_PATTERNS = [
  '**/{test,tests,spec,specs,__tests__,__mocks__,__snapshots__,testdata}/**',
  '**/*{.,_,-}{test,spec}.*',
  '**/{test,tests}.*',
  '**/test{_,-}*.*',
];
export const PROTECTED_PATTERNS = [
  '**/{package.json,package-lock.json,yarn.lock,pnpm-lock.yaml,.npmrc,tsconfig*.json}',
  '**/{jest,vitest,vite,babel,ava,karma,stryker}.{conf,config,setup,workspace}.*',
  '**/.{mocharc,taprc,nycrc,c8rc,babelrc,swcrc,dependency-cruiser}*',
  '**/{conftest.py,sitecustomize.py,pytest.ini,tox.ini,setup.cfg,pyproject.toml,go.mod,Cargo.toml,Makefile}',
  '**/{eslint.config.*,.eslintrc*,.editorconfig}',
  '.github/**',
  '**/node_modules/**',
  '.keepbench/**',
];
const MANIFESTS = [
  '**/package.json',
  '{package-lock.json,npm-shrinkwrap.json,yarn.lock,pnpm-lock.yaml,pnpm-workspace.yaml,patches/*}',
  '{requirements*.txt,pyproject.toml,uv.lock,poetry.lock,go.mod,go.sum,Cargo.toml,Cargo.lock,Gemfile,Gemfile.lock}',
];
const INSTALLERS: [lockfile: string, command: string][] = [
  ['package-lock.json', 'npm ci --ignore-scripts --no-audit --no-fund'],
  ['pnpm-lock.yaml', 'npx --yes pnpm@9 install --frozen-lockfile --ignore-scripts'],
  ['yarn.lock', 'npx --yes yarn@1 install --frozen-lockfile --ignore-scripts'],
  ['package.json', 'npm install --ignore-scripts --no-audit --no-fund'],
];

/** What the user says of the project. `none` turns a guessed command off. */
export interface ProjectChoices {
  test?: string;
  build?: string;
  install?: string;
  installFolder?: string[];
  dependencyRule?: string;
  mutation?: string;
  tests?: string[];
  protect?: string[];
  preset?: 'typescript';
  image?: string;
  timeout?: number;
  memory?: number;
}

const names = z.record(z.string(), z.unknown()).catch({});
const packageSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

function packageOf(tree: Tree): z.infer<typeof packageSchema> {
  try {
    return packageSchema.parse(JSON.parse(decodeText(tree.get('package.json')?.bytes ?? Buffer.from('{}'), '')));
  } catch {
    return packageSchema.parse({});
  }
}

export function manifestsOf(tree: Tree): Tree {
  const [isManifest, isAside] = [matcher(MANIFESTS), matcher([...TEST_PATTERNS, '**/node_modules/**'])];
  return new Map([...tree].filter(([path, { kind }]) => kind !== 'link' && isManifest(path) && !isAside(path)));
}

/** The project, from the user's choices and the newest commit's package.json. */
export function guessProject(tree: Tree, choices: ProjectChoices): Project {
  const { scripts, dependencies, devDependencies } = packageOf(tree);
  const chosen = (given?: string, guess?: string): string | undefined =>
    given === 'none' || given?.trim() === '' ? undefined : (given ?? guess);
  const hasTests = typeof scripts.test === 'string' && !scripts.test.includes('no test specified');
  // The flag leaves out pretest and posttest, which tend to lint or to use the network.
  const test = chosen(choices.test, hasTests ? 'npm test --ignore-scripts' : undefined);
  if (!test) {
    const message = 'There is no package.json with a test script, so the test command is unknown.';
    throw new KeepbenchError('usage', message, "Give it, as in --test 'python3 -m pytest -q'.");
  }
  const hasWorkspaces = tree.has('pnpm-workspace.yaml') || /"workspaces"/.test(String(tree.get('package.json')?.bytes));
  const needsPackages = hasWorkspaces || Object.keys({ ...dependencies, ...devDependencies }).length > 0;
  const install = chosen(choices.install, needsPackages ? INSTALLERS.find(([lock]) => tree.has(lock))?.[1] : undefined);
  const members = [...manifestsOf(tree).keys()].filter((path) => hasWorkspaces && path.endsWith('/package.json'));
  const folders = choices.installFolder ?? ['node_modules', ...members.map((path) => `${dirname(path)}/node_modules`)];
  const mutation = chosen(choices.mutation);
  const parsed = projectSchema.safeParse({
    install: install && { command: install, folders },
    build: chosen(choices.build, scripts.build ? 'npm run build' : undefined),
    test,
    dependencyRule: chosen(choices.dependencyRule),
    mutation: mutation && { command: mutation },
    tests: choices.tests ?? TEST_PATTERNS,
    protect: [...PROTECTED_PATTERNS, ...(choices.protect ?? [])],
    limits: { seconds: choices.timeout, memoryMb: choices.memory },
    image: choices.image,
  });
  if (!parsed.success)
    throw new KeepbenchError('usage', z.prettifyError(parsed.error), 'See `keepbench harvest --help`.');
  if (!choices.preset) return parsed.data;
  const preset = withTypescriptPreset(parsed.data, [...tree.keys()]);
  return {
    ...preset,
    ...(choices.mutation === 'none' ? { mutation: undefined } : {}),
    ...(choices.dependencyRule === 'none' ? { dependencyRule: undefined } : {}),
  };
}
