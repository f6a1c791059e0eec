import { parse } from 'acorn';

const IMPORT = /\b(?:from|import)\s{0,20}(?:\(\s{0,20})?["'`]([^"'`\s]{1,300})["'`]/g;
const IMPORT_MAP = /<script\b[^<>]{0,200}\bimportmap\b[^<>]{0,200}>([^<]*)/gi;

/** Whatever looks like an import anywhere in a page. One too many costs nothing, and broken scripts do not matter. */
export function specifiersInPage(html: string): string[] {
  return [...new Set(Array.from(html.matchAll(IMPORT), ([, specifier = '']) => specifier))];
}

/** The entries of a page's import maps, of every scope, as [specifier, address]. */
export function importMapEntries(html: string): [string, string][] {
  return [...html.matchAll(IMPORT_MAP)].flatMap(([, json = '']) => {
    try {
      const { imports = {}, scopes = {} } = JSON.parse(json);
      const entries = [imports, ...Object.values(scopes)].flatMap((map) => Object.entries(map));
      return entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string');
    } catch {
      // The browser will reject it too, and say so.
      return [];
    }
  });
}

const importsByScript = new WeakMap<Buffer, string[] | null>();

function readImports(source: string): string[] | null {
  if (!/(^|[;}])\s*(import|export)\b/m.test(source)) return null;
  try {
    const { body } = parse(source, { ecmaVersion: 'latest', sourceType: 'module' });
    const declarations = body.filter(({ type }) => /^(Import|Export)/.test(type));
    if (declarations.length === 0) return null;
    return declarations.flatMap((node) => ('source' in node && node.source ? [String(node.source.value)] : []));
  } catch {
    return null;
  }
}

/** What a library's script imports, or null when it is not a module. */
export function importsOfModule(script: Buffer): string[] | null {
  if (!importsByScript.has(script)) importsByScript.set(script, readImports(script.toString()));
  return importsByScript.get(script) ?? null;
}
