import { type Hash, sha256 } from '../../rig/records/hash.js';

export const runPath = (run: Hash): string => `/runs/${run}`;
export const drawPath = (draw: Hash): string => `/draws/${draw}`;
export const embedPath = (draw: Hash): string => `/embed/${draw}`;
export const blobPath = (blob: Hash): string => `/blobs/sha256/${blob}`;
export const thumbnailPath = (blob: Hash): string => `/thumbnails/${blob}.png`;
export const tasksPath = (run: Hash): string => `/runs/${run}/tasks`;
export const scaledTaskPath = (task: Hash): string => `/tasks/${task}`;
export const versionPath = (run: Hash, snapshot: Hash): string => `/runs/${run}/versions/${snapshot}`;
export const bundlePath = (run: Hash): string => `/runs/${run}/bundle.tar`;
export const runBlobsPath = (run: Hash): string => `/api/runs/${run}/blobs.json`;
export const LOG_BLOBS_PATH = '/api/log/blobs.json';

/** A path segment for any name. It is safe on every file system, and the hash keeps similar names apart. */
export function slug(name: string): string {
  const readable = name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 48)
    .replace(/^-|-$/g, '');
  return `${readable || 'name'}-${sha256(name).slice(0, 10)}`;
}

/** The draws of a run, of one model in it, or of one model on one task. An export holds each of these. */
export function runDrawsPath(run: Hash, model?: string, task?: string): string {
  const names = [model, task].filter((name) => name !== undefined);
  return [`${runPath(run)}/draws`, ...names.map(slug)].join('/');
}

export const taskSideBySidePath = (run: Hash, task: string): string => `${runPath(run)}/side-by-side/${slug(task)}`;
