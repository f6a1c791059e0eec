import * as z from 'zod';

/** Versions by family, such as `{ code: 'code/1' }`. A family that is not named is at version 1. */
export type Versions = Record<string, string>;

export const versionsField = z.record(z.string(), z.string());

export function familyOf(version: string): string {
  return version.split('/')[0] ?? version;
}

export function versionIn(versions: Versions | undefined, family: string): string {
  return versions && Object.hasOwn(versions, family) ? (versions[family] as string) : `${family}/1`;
}

/** The versions past the first, sorted. Two records were made alike when these are equal. */
export function laterVersions(versions: Versions): string[] {
  return Object.entries(versions)
    .flatMap(([family, version]) => (version === `${family}/1` ? [] : version))
    .sort();
}

/** Each family on which the records disagree, in words such as "code/1 and code/2". */
export function differingVersions(all: Versions[]): string[] {
  return [...new Set(all.flatMap(Object.keys))]
    .sort()
    .map((family) => [...new Set(all.map((versions) => versionIn(versions, family)))].sort())
    .filter((used) => used.length > 1)
    .map((used) => used.join(' and '));
}
