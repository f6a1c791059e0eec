/** As `MAX_INFLATED_BYTES` of the store, which a browser cannot import. */
const MOST_BYTES = 256 * 2 ** 20;

/** The exact bytes of a blob that an export keeps as a `.gz` file. Rejects one that is broken or inflates too far. */
export async function inflateBlob(file: ArrayBuffer): Promise<ArrayBuffer> {
  const [first, second] = new Uint8Array(file);
  // Some hosts label such a file as an encoding, so that it arrives inflated.
  if (first !== 0x1f || second !== 0x8b) return file;
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.error(new Error('It inflates too far.'));
      else output.enqueue(chunk);
    },
  });
  const exact = new Blob([file]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(exact.pipeThrough(bounded)).arrayBuffer();
}
