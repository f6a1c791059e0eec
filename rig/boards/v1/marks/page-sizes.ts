/** Which subjects stand at which address. A page number is part of a published address, so these cannot change. */
export const PAGE_SIZES = {
  boards: 4,
  standingsOnFront: 10,
  standings: 50,
  runs: 25,
  results: 60,
  tasks: 12,
  draws: 24,
  sideBySide: 4,
} as const;
