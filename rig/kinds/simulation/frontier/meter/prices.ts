// What the prompt promises, in units. Every stored score depends on each of these numbers.

export const UNITS_PER_SECOND = 1e9;
export const UNITS_PER_MILLISECOND = 1e6;

/** An operator, an assignment, a read of a property, or one element that a built-in handles. */
export const OPERATION = 1;
/** Paid where the call is made. It is all that `Math.sqrt` or `push` costs, under whatever name. */
export const CALL = 2;
/** Paid by a function of the page on entry, which makes its call 5. */
export const ENTRY = 3;
/** A call's arguments after this many cost an operation each, or `Math.max` would compare for nothing. */
export const FREE_ARGUMENTS = 4;
/** Making an object, a list or a function; a costly `Math` function; any other built-in. */
export const COSTLY = 20;
export const TYPED_ARRAY = 100;
/** A product or an inverse of 4 by 4 matrices. */
export const MATRIX = 200;

/** The least that a page left alone may spend. The prompt sets its demonstration no limit, so a small budget must not. */
export const SECONDS_LEFT_ALONE = 2;
