import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { KeepbenchError } from '../../../records/errors.js';

export const INSTALL_COMMAND = 'npx playwright-core install --with-deps chromium';

export const NO_BROWSER: string =
  'No Chromium was found, so this is code only: live and physics are not measured. ' +
  `Install one with \`${INSTALL_COMMAND}\` or set KEEPBENCH_CHROMIUM; \`keepbench rescore\` adds the scores later.`;

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(command: string, env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command));
}

function applicationPaths(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      ['Google Chrome', 'Chromium'].map((name) => join(folder, `${name}.app/Contents/MacOS/${name}`)),
    );
  }
  return [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((folder) =>
    folder ? [join(folder, 'Google/Chrome/Application/chrome.exe')] : [],
  );
}

/** Only Playwright knows the path, and it is slow to load. So it is asked only if it may have downloaded something. */
async function playwrightDownload(): Promise<string[]> {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = ['.cache', 'Library/Caches', 'AppData/Local'].map((folder) => join(homedir(), folder));
  const isLikely =
    Object.keys(process.env).some((name) => /playwright_browsers_path$/i.test(name)) ||
    [XDG_CACHE_HOME, LOCALAPPDATA, ...usual].some((cache) => cache && existsSync(join(cache, 'ms-playwright')));
  return isLikely ? [(await import('playwright-core')).chromium.executablePath()] : [];
}

/** The program named by `KEEPBENCH_CHROMIUM` alone. Otherwise Playwright's download, then each Chromium and Chrome. */
export async function findBrowsers(env: NodeJS.ProcessEnv = process.env): Promise<string[]> {
  const named = env.KEEPBENCH_CHROMIUM;
  if (named) {
    const found = [named, ...onPath(named, env)].find(isProgram);
    if (found) return [found];
    const fix = 'Set it to the path of Chromium or Chrome, unset it, or pass --no-browser.';
    throw new KeepbenchError('usage', `KEEPBENCH_CHROMIUM is ${named}, which is not a program.`, fix);
  }
  const installed = [...COMMANDS.flatMap((command) => onPath(command, env)), ...applicationPaths(env)];
  const programs = [...(await playwrightDownload()), ...installed].filter(isProgram);
  const files = programs.map((path) => realpathSync(path));
  return programs.filter((_, index) => files.indexOf(files[index] ?? '') === index);
}

export async function findChromium(env: NodeJS.ProcessEnv = process.env): Promise<string | null> {
  return (await findBrowsers(env))[0] ?? null;
}
