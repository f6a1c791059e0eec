why: The ratio of the indices is upside down, so light bends away from the normal on entering glass.
find: 'const ratio = indexOf(isInside) / indexOf(!isInside);'
replace: 'const ratio = indexOf(!isInside) / indexOf(isInside);'
