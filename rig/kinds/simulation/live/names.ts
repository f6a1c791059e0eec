export const LIVE_SCORER = 'live/1';

/** One point each. */
export const LIVE_CHECKS = ['loads', 'no_errors', 'draws', 'moves', 'controls'] as const;
export type LiveCheck = (typeof LIVE_CHECKS)[number];
export const LIVE_MAX: number = LIVE_CHECKS.length;

/** The frames that are photographed, of 60 a second. They are uneven, so no round period looks like standing still. */
export const FILM_FRAMES = [7, 53, 131, 223, 300] as const;
