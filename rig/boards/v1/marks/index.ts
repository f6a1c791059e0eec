// The keys and texts of the figures on pages, under figures/1. Audits of old exports rest on them: add, never change.
export * from './comparisons.js';
export * from './draws.js';
export * from './findings.js';
export * from './runs.js';
export * from './scales.js';
export * from './standings.js';
