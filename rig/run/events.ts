/** What a run says while it works. None of it is a result. */
export type RunEvent =
  | { type: 'planned'; run: string }
  | { type: 'notice'; message: string }
  | { type: 'progress'; stage: 'controls' | 'scores'; done: number; total: number }
  | { type: 'progress'; stage: 'draws'; done: number; total: number; cutOff: number; errors: number };
