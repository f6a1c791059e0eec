import { sha256 } from '../../rig/records/hash.js';

export interface Body {
  bytes: Buffer;
  etag: string;
}

/** Keeps the most recently used bodies, up to a total size. Requests that arrive together share one read. */
export class BodyCache {
  private readonly bodies = new Map<string, Body>();
  private readonly reading = new Map<string, Promise<Body>>();
  private size = 0;

  constructor(private readonly capacity: number) {}

  async get(key: string, read: () => Promise<Buffer>): Promise<Body> {
    const kept = this.bodies.get(key);
    if (kept) {
      this.bodies.delete(key);
      this.bodies.set(key, kept);
      return kept;
    }
    const pending = this.reading.get(key) ?? this.fill(key, read).finally(() => this.reading.delete(key));
    this.reading.set(key, pending);
    return pending;
  }

  private async fill(key: string, read: () => Promise<Buffer>): Promise<Body> {
    const bytes = await read();
    const body = { bytes, etag: `"${sha256(bytes)}"` };
    this.bodies.set(key, body);
    this.size += bytes.length;
    for (const [oldKey, old] of this.bodies) {
      if (this.size <= this.capacity) break;
      this.bodies.delete(oldKey);
      this.size -= old.bytes.length;
    }
    return body;
  }
}
