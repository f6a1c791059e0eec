import { KeepbenchError } from '../records/errors.js';
import { type Versions, versionIn } from '../records/versions.js';
import { type FamilyName, REGISTRY, type Version } from './registry.js';

type Loader<Code> = () => Code | Promise<Code>;

export function lackedVersion(version: string): KeepbenchError {
  return new KeepbenchError('newer_format', `This keepbench has no ${version}.`, 'Upgrade keepbench.');
}

/**
 * The code of each version that the registry lists under one name. It is bound beside that code, so that no import runs
 * upward, and the compiler holds the two lists together.
 */
export class Family<Code, Name extends FamilyName = FamilyName> {
  private readonly loaders: Map<string, Loader<Code>>;

  constructor(
    readonly name: Name,
    loaders: Record<Version<Name>, Loader<Code>>,
  ) {
    const versions = REGISTRY[name].map((number: number) => `${name}/${number}` as Version<Name>);
    this.loaders = new Map(versions.map((version) => [version, loaders[version]]));
  }

  /** Oldest first. */
  get versions(): string[] {
    return [...this.loaders.keys()];
  }

  get newest(): string {
    return this.versions.at(-1) ?? '';
  }

  /** The version that a record names. */
  in(versions: Versions | undefined): string {
    return versionIn(versions, this.name);
  }

  async load(version: string): Promise<Code> {
    const loader = this.loaders.get(version);
    if (!loader) throw lackedVersion(version);
    return loader();
  }

  /** Tries out a newest version in this thread, until the function that it returns is called. */
  add(version: string, loader: Loader<Code>): () => void {
    this.loaders.set(version, loader);
    return () => void this.loaders.delete(version);
  }
}

/** A family, to those who choose among its versions and run none. */
export type VersionList = Pick<Family<unknown>, 'name' | 'versions' | 'newest' | 'in'>;

export function newestOf(families: VersionList[]): Versions {
  return Object.fromEntries(families.map(({ name, newest }) => [name, newest]));
}

/** A version of each family: the one that `named` gives, which is 1 where it is silent. */
export function namedOf(families: VersionList[], named: Versions | undefined): Versions {
  return Object.fromEntries(families.map((family) => [family.name, family.in(named)]));
}

/** Those of `named` that none of the families has. */
export function lackedIn(families: VersionList[], named: Versions): string[] {
  const isKnown = (name: string, version: string): boolean =>
    families.some((family) => family.name === name && family.versions.includes(version));
  return Object.entries(named).flatMap(([name, version]) => (isKnown(name, version) ? [] : version));
}
