// The meter's variables are declared with `let` and `const` at the top level, so they are not properties of the window
// and only code that names them can reach them. A page that holds such a name is refused, and it cannot make new code.
export const RESERVED_PREFIX = '$kb$';

/** The units that may be spent before the counter has to be asked for more. */
export const FUEL = '$kb$fuel';
/** The `Operations` that instrumented code calls. */
export const METER = '$kb$meter';
/** The units that a loop has spent and not yet taken from the fuel. */
export const OWED = '$kb$owed';
export const THROWN = '$kb$thrown';
/** The `Driver` that the rig calls. */
export const DRIVER = '$kb$driver';

/** A script's name in stack traces is this, followed by the line of the file on which it starts. */
export const SCRIPT_NAME = 'keepbench-script-';
