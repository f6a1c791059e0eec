// Compares a released type with today's. Assignability will not do: it misses an optional member that was removed,
// and refuses a union that has grown.

/** Whether users get such a value from the library, or give one to it. */
export type Flow = 'got' | 'given';
type Reversed<Way extends Flow> = Way extends 'got' ? 'given' : 'got';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Primitive = string | number | boolean | bigint | symbol | null | undefined;
type Callable = (...args: never) => unknown;
type RequiredKeys<T> = { [Key in keyof T]-?: Pick<T, Key> extends Required<Pick<T, Key>> ? Key : never }[keyof T];
/** A store is only ever given back as the library made it, so it may gain members. */
type StoreLike = { putBlob: unknown };
type Deepest = 7;

/** A union of the paths at which `New` lacks or narrows something of `Old`, and `never` if it keeps all. */
export type Lost<Old, New, Way extends Flow, Path extends string, Depth extends 0[] = []> =
  Same<Old, New> extends true
    ? never
    : Depth['length'] extends Deepest
      ? never
      : unknown extends Old
        ? Way extends 'given'
          ? unknown extends New
            ? never
            : `${Path} is narrower`
          : never
        : LostVariants<Old, New, Way, Path, [...Depth, 0]> | NewlyAbsent<Old, New, Way, Path>;

type NewlyAbsent<Old, New, Way extends Flow, Path extends string> = Way extends 'got'
  ? [Exclude<Extract<New, null | undefined>, Old>] extends [never]
    ? never
    : `${Path} may be absent`
  : never;

/** Each released variant of a union must be kept by one of today's. */
type LostVariants<Old, New, Way extends Flow, Path extends string, Depth extends 0[]> = Old extends Primitive
  ? Old extends New
    ? never
    : Way extends 'got'
      ? Old extends null | undefined
        ? never
        : `${Path} is narrower`
      : `${Path} is narrower`
  : Best<Attempts<Old, Exclude<New, Primitive>, Way, Path, Depth>, Path>;

type Attempts<Old, New, Way extends Flow, Path extends string, Depth extends 0[]> = New extends unknown
  ? { lost: LostInside<Old, New, Way, Path, Depth> }
  : never;

type Best<Tried, Path extends string> = [Tried] extends [never]
  ? `${Path} is narrower`
  : [Extract<Tried, { lost: never }>] extends [never]
    ? Tried extends { lost: infer Paths }
      ? Paths
      : never
    : never;

type LostInside<Old, New, Way extends Flow, Path extends string, Depth extends 0[]> =
  Same<Old, New> extends true
    ? never
    : [Old, New] extends
          | [Promise<infer A>, Promise<infer B>]
          | [AsyncIterable<infer A>, AsyncIterable<infer B>]
          | [readonly (infer A)[], readonly (infer B)[]]
      ? Lost<A, B, Way, `${Path}[]`, Depth>
      : Old extends Callable
        ? New extends Callable
          ? LostInCall<Old, New, Way, Path, Depth>
          : `${Path} is no function`
        : Old extends StoreLike
          ? LostMembers<Old, New, 'got', Path, Depth>
          : LostMembers<Old, New, Way, Path, Depth> | NewlyRequired<Old, New, Way, Path>;

type LostMembers<Old, New, Way extends Flow, Path extends string, Depth extends 0[]> = {
  [Key in keyof Old & string]-?: Key extends keyof New
    ? Lost<Old[Key], New[Key], Way, `${Path}.${Key}`, Depth>
    : `${Path}.${Key} is gone`;
}[keyof Old & string];

type NewlyRequired<Old, New, Way extends Flow, Path extends string> = Way extends 'given'
  ? `${Path}.${Exclude<RequiredKeys<New>, RequiredKeys<Old>> & string} is required`
  : never;

type LostInCall<Old extends Callable, New extends Callable, Way extends Flow, Path extends string, Depth extends 0[]> =
  | Lost<ReturnType<Old>, ReturnType<New>, Way, `${Path}()`, Depth>
  | LostParameters<Parameters<Old>, Parameters<New>, Reversed<Way>, Path, Depth>;

type LostParameters<
  Old extends unknown[],
  New extends unknown[],
  Way extends Flow,
  Path extends string,
  Depth extends 0[],
> =
  | (Way extends 'given' ? (Old['length'] extends New['length'] ? never : `${Path} takes other arguments`) : never)
  | {
      [Index in keyof Old & `${number}`]: Index extends keyof New
        ? Lost<Old[Index], New[Index], Way, `${Path}(${Index})`, Depth>
        : `${Path}(${Index}) is gone`;
    }[keyof Old & `${number}`];
