import { planOf, readingsOf } from './examiner.js';

const examiner = { planOf, readingsOf };
export type Examiner = typeof examiner;

// Provided by the expression that wraps this bundle; see remote.ts.
declare function expose(functions: Examiner): void;
expose(examiner);
