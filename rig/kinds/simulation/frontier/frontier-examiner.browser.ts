import { planOf, summaryOf, verdictOf } from './examiner.js';

const examiner = { planOf, verdictOf, summaryOf };
export type Examiner = typeof examiner;

// Provided by the expression that wraps this bundle; see ask-check.ts.
declare function expose(functions: Examiner): void;
expose(examiner);
