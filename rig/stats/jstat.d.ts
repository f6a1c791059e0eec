// jstat ships no types. These are the parts that distributions.ts uses.
declare module 'jstat' {
  interface OneParameter {
    cdf(x: number, a: number): number;
    inv(p: number, a: number): number;
  }
  interface TwoParameters {
    cdf(x: number, a: number, b: number): number;
    inv(p: number, a: number, b: number): number;
  }
  const jStat: {
    gammaln(x: number): number;
    normal: TwoParameters;
    beta: TwoParameters;
    studentt: OneParameter;
  };
  export default jStat;
}
