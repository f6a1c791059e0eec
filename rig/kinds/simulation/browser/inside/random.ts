import { xoroshiro128plus } from 'pure-rand';

/** Makes `Math.random` and `crypto`'s random values a function of `seed`, which is in hex. */
export function seedRandomness(seed: string, stream = 0): void {
  const generator = xoroshiro128plus((Number.parseInt(seed.slice(0, 8), 16) + stream) | 0);
  // The first numbers of this generator resemble its seed.
  generator.unsafeJump?.();
  const random = (): number => (generator.unsafeNext() >>> 0) / 2 ** 32;

  Math.random = random;
  crypto.getRandomValues = <View extends ArrayBufferView | null>(view: View): View => {
    const bytes = view ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : [];
    for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
    return view;
  };
  crypto.randomUUID = () =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(random() * 16).toString(16)) as ReturnType<
      Crypto['randomUUID']
    >;
}
