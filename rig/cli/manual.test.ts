import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Command } from 'commander';
import { packagePath } from '../package-files.js';
import { COMMANDS } from './command-list.js';

const pages = ['README.md', ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(packagePath(name), 'utf8') }));

test('every link in the manual leads to a file, and the README leads to every page', () => {
  for (const { name, text } of pages) {
    const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '');
    for (const [, target] of prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(packagePath(join(dirname(name), target))), `${name} links to ${target}`);
    }
    assert.ok(name === 'README.md' || pages[0].text.includes(`(${name})`), `the README does not link to ${name}`);
  }
});

test('every command line in the manual uses a command and flags that exist', async () => {
  const flagsOf = new Map();
  for (const { name, load } of COMMANDS) {
    const command = new Command(name);
    (await load()).define(command);
    flagsOf.set(name, ['--help', ...command.options.map((option) => option.long)]);
  }
  const code = pages.flatMap(({ text }) => text.match(/```sh\n[^`]+|`keepbench [^`\n]+`/g) ?? []);
  const lines = code.flatMap((text) => [...text.matchAll(/(?:^|`)keepbench ([a-z]+)([^`\n#|]*)/gm)]);
  assert.ok(lines.length > 30);
  for (const [line, name, rest] of lines) {
    assert.ok(flagsOf.has(name), line);
    for (const flag of rest.replace(/'[^']*'|"[^"]*"/g, '').match(/--[a-z-]+/g) ?? [])
      assert.ok(flagsOf.get(name).includes(flag), line);
  }
});
