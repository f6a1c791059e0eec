why: The free end is pinned like a fixed one, so a pulse comes back upside down.
find: 'const isFree = rightEnd === "free";'
replace: 'const isFree = false;'
