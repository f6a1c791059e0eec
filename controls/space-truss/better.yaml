why: It moves the nodes too, down the gradient of the mass that the bars need, which an adjoint gives.
find: 'prune(analysis.L);'
replace: |-
  const buckles = (bar) => bar.needed > Math.abs(bar.worst) / params.yieldStress;
    const adjoints = params.cases.map((_, loadCase) => {
      const pull = new Float64Array(order);
      for (const bar of bars) {
        const tension = bar.tensions[loadCase];
        if (bar.needed < bar.wanted || tension !== (buckles(bar) ? Math.min(...bar.tensions) : bar.worst)) continue;
        const rate = bar.needed * bar.length / tension / (buckles(bar) ? 2 : 1);
        bar.places.forEach((place, i) => { pull[place] += stiffness(bar) * rate * bar.weights[i]; });
      }
      return solve(analysis.L, pull);
    });
    for (const joint of joints.filter(({ own }) => own)) {
      const mine = bars.filter(({ a, b }) => a === joint || b === joint), slope = [0, 0, 0];
      for (const bar of mine) for (let i = 0; i < 3; i++) {
        let rate = (buckles(bar) ? 2 : 1) * bar.wanted * bar.direction[i];
        adjoints.forEach((u, loadCase) => {
          const shift = (bar.b.held ? 0 : u[bar.b.place + i]) - (bar.a.held ? 0 : u[bar.a.place + i]);
          rate -= bar.tensions[loadCase] * (shift - stretch(bar, u) * bar.direction[i]) / bar.length;
        });
        slope[i] += bar.b === joint ? rate : -rate;
      }
      const stride = 0.12 * (1 - round / ROUNDS) * Math.min(...mine.map((bar) => bar.length)) / Math.hypot(...slope);
      const to = joint.at.map((value, i) => Math.min(params.box.max[i], Math.max(params.box.min[i], value - stride * slope[i])));
      if (mine.every(({ a, b }) => isClear(to, (a === joint ? b : a).at))) joint.at = to;
    }
    prune(analysis.L);
