export const PHYSICS_SCORER = 'physics/1';

/** The name of the hook on the page's `window`. */
export const HOOK_NAME = 'simulation';

/** The variable to which a frozen check assigns its exports. */
export const CHECK_GLOBAL = 'physicsCheck';
