import jStat from 'jstat';

export function logGamma(x: number): number {
  return jStat.gammaln(x);
}

export function logChoose(n: number, k: number): number {
  return logGamma(n + 1) - logGamma(k + 1) - logGamma(n - k + 1);
}

export function normalCdf(z: number): number {
  return jStat.normal.cdf(z, 0, 1);
}

export function normalQuantile(p: number): number {
  return jStat.normal.inv(p, 0, 1);
}

export function betaCdf(x: number, a: number, b: number): number {
  return jStat.beta.cdf(x, a, b);
}

export function tQuantile(p: number, degrees: number): number {
  return jStat.studentt.inv(p, degrees);
}
