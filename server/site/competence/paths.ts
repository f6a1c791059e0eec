import type { Hash } from '../../../rig/records/hash.js';

export const BASELINES_PATH = '/baselines';
export const CHECKS_PATH = '/checks';
export const baselinePath = (run: Hash): string => `${BASELINES_PATH}/${run}`;
export const checkPath = (run: Hash): string => `${CHECKS_PATH}/${run}`;
export const stopPath = (run: Hash): string => `${checkPath(run)}/stop`;
