why: Gravity falls off as 1 / r, one power short.
find: 'const gravity = G / distance ** 3;'
replace: 'const gravity = G / distance ** 2;'
