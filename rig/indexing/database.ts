import { existsSync, mkdirSync, readdirSync, rmSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type Sqlite from 'libsql';
import { codeOf } from '../records/errors.js';

// SQLite locks through the system, so a killed process holds nothing. Its write-ahead log is not used, as that fails on
// a network share. Nothing waits for the disk: what a power cut spoils is found by its checksum, and made again.
const SETUP = `PRAGMA busy_timeout = 2000; PRAGMA synchronous = OFF; PRAGMA journal_mode = TRUNCATE;
  CREATE TABLE IF NOT EXISTS entries (name TEXT, part TEXT, at INTEGER, bytes BLOB, PRIMARY KEY (name, part))`;

const STATEMENTS = {
  get: 'SELECT CAST(bytes AS BLOB) FROM entries WHERE name = ? AND part = ?',
  put: 'INSERT OR REPLACE INTO entries (name, part, at, bytes) VALUES (?, ?, ?, ?)',
  sweep: 'DELETE FROM entries WHERE name = ? AND at < ?',
};

/** The file is not at fault in these, so emptying it would not help. */
const PASSING = /^SQLITE_(BUSY|LOCKED|FULL|NOMEM|INTERRUPT)/;
const PAUSE_MS = 30_000;
const UNUSED_MS = 30 * 24 * 3600_000;

type Statements = Record<keyof typeof STATEMENTS, Sqlite.Statement<[unknown[]]>>;

/** Null on a platform that it has no binary for. */
function loadSqlite(): typeof Sqlite | null {
  // It tells the C library from a process report, which would otherwise look up a name for each open socket.
  const report: object = process.report ?? {};
  const before = Reflect.get(report, 'excludeNetwork') === true;
  try {
    Reflect.set(report, 'excludeNetwork', true);
    return createRequire(import.meta.url)('libsql');
  } catch {
    return null;
  } finally {
    Reflect.set(report, 'excludeNetwork', before);
  }
}

/** Nothing tells us when a store is deleted, so its index goes when it has lain unused. */
function removeUnused(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const used = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (/\.sqlite(-journal)?$/.test(path) && Date.now() - used > UNUSED_MS) rmSync(path, { force: true });
  }
}

/** Bytes by name and part, in one file. It never throws: what it cannot read is absent, and a write may be refused. */
export class Database {
  private readonly Sqlite = loadSqlite();
  private open: { connection: Sqlite.Database; statements: Statements } | null = null;
  private pausedUntil = 0;

  constructor(readonly path: string) {}

  /** The bytes may be damaged. */
  get(name: string, part: string): Buffer | null {
    const row = this.attempt(({ get }) => get.raw().get([name, part]));
    return Array.isArray(row) && Buffer.isBuffer(row[0]) ? row[0] : null;
  }

  /** Whether it was kept. */
  put(name: string, part: string, bytes: Buffer): boolean {
    return this.attempt(({ put }) => put.run([name, part, Date.now(), bytes])) !== null;
  }

  /** Removes the parts of `name` that were last written before a time. */
  sweep(name: string, before: number): void {
    this.attempt(({ sweep }) => sweep.run([name, before]));
  }

  /** An empty file is an empty database. It is not removed, since others may have it open and Windows would refuse. */
  empty(): void {
    this.close();
    try {
      for (const path of [`${this.path}-journal`, this.path]) if (existsSync(path)) truncateSync(path);
    } catch {
      // A file that cannot be written is still only believed as far as its checksums go.
    }
  }

  private close(): void {
    this.open?.connection.close();
    this.open = null;
  }

  private connect(Connection: typeof Sqlite): Statements {
    const now = new Date();
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    try {
      if (existsSync(this.path)) utimesSync(this.path, now, now);
      else removeUnused(dirname(this.path));
    } catch {
      // An index in a read-only folder can still be read.
    }
    const connection = new Connection(this.path);
    try {
      connection.exec(SETUP);
      const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, connection.prepare(sql)]);
      this.open = { connection, statements: Object.fromEntries(prepared) };
      return this.open.statements;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  /** A new connection mends a file that was removed or replaced, and emptying it mends damage. */
  private attempt<Result>(work: (statements: Statements) => Result): Result | null {
    if (!this.Sqlite || Date.now() < this.pausedUntil) return null;
    for (const mend of [() => {}, () => this.close(), () => this.empty()]) {
      try {
        mend();
        return work(this.open?.statements ?? this.connect(this.Sqlite));
      } catch (error) {
        if (PASSING.test(codeOf(error) ?? '')) break;
      }
    }
    this.pausedUntil = Date.now() + PAUSE_MS;
    return null;
  }
}
