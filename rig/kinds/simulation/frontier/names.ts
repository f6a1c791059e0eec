export const FRONTIER_SCORER = 'frontier/1';

/** The evidence file from which a replay is made. */
export const TRIALS_FILE = 'frontier-trials.json';

/** The check that is not a trial. */
export const PICTURE_CHECK = 'picture';
