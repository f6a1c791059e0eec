import type { Hash } from '../../../rig/records/hash.js';
import { slug } from '../paths.js';

/** One model in one run. */
export interface SideId {
  run: Hash;
  model: string;
}

export const COMPARE_PATH = '/compare';

export const modelPath = (model: string): string => `/models/${slug(model)}`;

export const sideSegments = ({ run, model }: SideId): string => `${run}/${slug(model)}`;

/** Names a comparison in the marks of its figures. */
export function comparisonScope(baseline: SideId, candidate: SideId): string {
  return `${sideSegments(baseline)}/${sideSegments(candidate)}`.replaceAll('/', '.');
}

export function comparisonPath(baseline: SideId, candidate: SideId): string {
  return `${COMPARE_PATH}/${sideSegments(baseline)}/${sideSegments(candidate)}`;
}
