why: It reports a node that hangs from one bar. No load moves it, but the truss is not rigid.
find: '  state() {'
replace: |2-
    step() {},
    state() {
      improve();
      const [x, y, z] = params.points[0];
      best.bars.push({ a: params.supports.length, b: best.joints.push([x, y - 0.15, z - 0.15]) - 1, area: 1e-5 });
