why: It makes every element of the dearest glass, which the funds do not cover.
find: 'search = design();'
replace: |-
  search = [].values();
      latest.glass.fill(params.glasses.reduce((top, g, i, all) => (g.price > all[top].price ? i : top), 0));
