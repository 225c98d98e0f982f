// The checksum's order by a score, which SUM-2, SUM-4 and SUM-7 share.

import { greatest } from "./vectors.mjs";

/** The checksum's allowance for rounding. */
export const ALLOWANCE = 1e-9;

/**
 * Orders items by a score. Being tied is not transitive, so a sort cannot do this.
 * @param {number[]} scores
 * @param {number} [count] How many to take, at most the number of scores.
 * @returns {number[]} The indices of the first `count` items.
 */
export function order(scores, count = scores.length) {
  const left = [...scores];
  const taken = [];
  while (taken.length < count) {
    const highest = greatest(left);
    const pick = left.findIndex((score) => highest - score <= ALLOWANCE);
    taken.push(pick);
    left[pick] = -Infinity;
  }
  return taken;
}
