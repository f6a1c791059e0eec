import { CODE_SCORERS } from '../../kinds/simulation/families.js';

/** Adds `code/99`, which weighs every check double, until the function that it returns is called. */
export function addCode99(): () => void {
  return CODE_SCORERS.add('code/99', async () => {
    const checkCode = await CODE_SCORERS.load('code/1');
    return (artifact, terms) =>
      checkCode(artifact, terms).map((check) => ({ ...check, points: 2 * check.points, max: 2 * check.max }));
  });
}
