why: It reports the thin lenses of the textbook, which have power but no thickness.
find: 'search = design();'
replace: |-
  search = [].values();
      latest.x = latest.x.map((value, j, x) => (j % 4 === 3 ? x[j - 2] : j % 4 === 2 ? -0.001 : value));
