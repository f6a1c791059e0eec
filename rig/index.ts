// The library's whole surface. Whatever is named here must keep working in every later release.

export { type Exported, type ExportOptions, exportArchive } from '../server/export/export.js';
export { type BoardOptions, readBoards } from '../server/holdings/read-boards.js';
export type { Audit, AuditOptions } from './audit/audit.js';
export { auditArchive } from './audit/audit.js';
export type { DrawTableColumn } from './boards/draw-table/columns.js';
export { type DrawTableFilter, readDrawTable } from './boards/draw-table/stored.js';
export type { DrawTable, DrawTableRow } from './boards/draw-table/table.js';
export { type ImportOutcome, importAnswers, importManifest } from './boards/growth/import-answers.js';
export { lackingDraws, type TopUp, type TopUpOptions } from './boards/growth/top-up.js';
export type { Leaderboard, LeaderboardRow } from './boards/leaderboard.js';
export { compareRuns } from './compare/compare-runs.js';
export type { CompareOptions, Comparison as CompareResult } from './compare/comparison.js';
export type { Terms } from './compare/verdict/terms.js';
export type { Judgement } from './kinds/kind.js';
export type {
  Challenge,
  ChallengeTools,
  MeasuredCheck,
  MeasuredTrial,
  Reached,
} from './kinds/simulation/frontier/check.js';
export type { Scale } from './kinds/simulation/frontier/scale.js';
export type {
  Comparison,
  Experiment,
  PhysicsCheck,
  PhysicsTools,
  Poses,
  Trial,
} from './kinds/simulation/physics/check.js';
export type { Environment } from './providers/endpoint.js';
export type { Endpoint, Protocol, Reading, WireRequest } from './providers/protocol.js';
export { registerProtocol } from './providers/protocols.js';
export { type PublishOptions, type PublishResult, publishRun } from './publication/publish.js';
export { type Repair, repairStore } from './publication/repair/repair.js';
export { type RetireOptions, type RetireResult, retireRun } from './publication/retire.js';
export type { Json, JsonObject } from './records/canonical.js';
export type { Attempt, DrawRecord, Outcome, ReasoningKind, Served, Usage } from './records/draw.js';
export { type ErrorCode, KeepbenchError } from './records/errors.js';
export type { Hash } from './records/hash.js';
export type { PlanModel, PlanRecord, Settings, TaskRecord } from './records/plan.js';
export type { Rating } from './records/rating.js';
export type { Check, ControlResult, Evidence, Measure, ScoredMeasure, ScoreRecord } from './records/score.js';
export type { SlotEntry } from './records/snapshot.js';
export type { Versions } from './records/versions.js';
export { type DrawPart, readDrawPart } from './report/draw-parts.js';
export type {
  Bounds,
  Counts,
  IndexMean,
  MeasureMean,
  ModelTotal,
  Reach,
  ResultRow,
  RunSummary,
  Warning,
} from './report/results.js';
export { summariseRun } from './report/summary.js';
export { importFiles, type ScoredFile, scoreFiles } from './run/answer-files.js';
export type { RunEvent } from './run/events.js';
export type { ImportedAnswer } from './run/import/answer.js';
export type { FillOptions as RunOptions, RunOutcome } from './run/job.js';
export type { JudgeOptions as ScoreOptions } from './run/judge.js';
export type { RunModel, RunRequest } from './run/plan.js';
export { type Opinion, type Rated, rateDraw } from './run/rate.js';
export type { RescoreOutcome } from './run/rescore.js';
export { type RescoreOptions, rescoreRun } from './run/rescore.js';
export { planRun, type ResumeOptions, resumeRun, startRun } from './run/run.js';
export type { Shard } from './run/shard.js';
export type { Interval } from './stats/intervals.js';
export type { Backend } from './store/backend.js';
export { openStore } from './store/open.js';
export { listRatings, readNote } from './store/ratings.js';
export { listRuns, resolveDraw, resolveRun, type StoredRun } from './store/runs.js';
export { type FilledSlot, readSlots } from './store/slots.js';
export type { Store } from './store/store.js';
export { loadSuite, type Suite } from './suite/load.js';
export type { ModelChoice } from './suite/schema.js';
