export const MOST_SIDE_BY_SIDE = 4;
