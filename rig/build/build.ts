import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { sourcesEndingIn } from './sources.js';

const flags = process.argv.slice(2);

async function buildBrowserCode(): Promise<void> {
  const entries = [...sourcesEndingIn('.browser.ts'), ...sourcesEndingIn('.browser.css')];
  await build({
    entryPoints: entries.map((path) => ({ in: path, out: basename(path).split('.browser.')[0] ?? path })),
    outdir: 'dist/browser',
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2020',
    logLevel: 'warning',
  });
}

async function buildCommandAndLibrary(): Promise<void> {
  rmSync('dist/chunks', { recursive: true, force: true });
  await build({
    entryPoints: { keepbench: 'rig/cli/main.ts', index: 'rig/index.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    logLevel: 'warning',
  });
  chmodSync('dist/keepbench.js', 0o755);
}

await buildBrowserCode();
if (!flags.includes('--browser')) await buildCommandAndLibrary();
if (flags.includes('--types')) {
  execSync('tsc --declaration --emitDeclarationOnly --noCheck --outDir dist/types', { stdio: 'inherit' });
}
