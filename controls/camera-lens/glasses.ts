import type { PhysicsTools } from 'keepbench';
import type { Glass } from './lens.js';

/** `anomaly` is how far the partial dispersion lies from the line on which ordinary glasses fall. */
type Recipe = [yellow: number, abbe: number, anomaly: number, price: number];

const RECIPES: Recipe[] = [
  [1.487, 70.4, -0.001, 1],
  [1.511, 60.4, 0, 1],
  [1.517, 64.2, 0.001, 1],
  [1.569, 56, 0, 1],
  [1.581, 40.9, 0, 1],
  [1.62, 36.4, 0, 1],
  [1.673, 32.2, -0.001, 1],
  [1.62, 60.3, 0, 2],
  [1.658, 50.9, 0, 2],
  [1.67, 47.1, 0, 2],
  [1.728, 28.5, -0.002, 2],
  [1.805, 25.4, -0.002, 2],
  [1.613, 44.5, 0.003, 3],
  [1.72, 34.7, 0.001, 3],
  [1.713, 53.8, 0.002, 3],
  [1.744, 44.9, 0.001, 3],
  [1.847, 23.8, -0.002, 3],
  [1.772, 49.6, 0.002, 4],
  [1.497, 81.6, -0.007, 4],
  [1.595, 67.7, -0.003, 5],
  [1.923, 18.9, -0.005, 5],
  [1.883, 40.8, 0.002, 6],
  [2.001, 29.1, -0.001, 7],
  [1.439, 95, -0.013, 8],
];

/** A fresh melt of every glass, in a seeded order. */
export function catalogue(between: PhysicsTools['between']): Glass[] {
  const melts = RECIPES.map(([nominal, abbe, anomaly, price]) => {
    const yellow = nominal + between(-0.004, 0.004);
    const dispersion = (yellow - 1) / (abbe * between(0.99, 1.01));
    const red = yellow - (0.2765 + 0.00047 * abbe + anomaly) * dispersion;
    const glass: Glass = { price, index: [red + dispersion, yellow, red] };
    return { glass, order: between(0, 1) };
  });
  return melts.sort((a, b) => a.order - b.order).map(({ glass }) => glass);
}
