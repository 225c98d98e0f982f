// A profile's place in a reference set: SCA-1 to SCA-4.

import { COORDINATES } from "./input.mjs";
import { greatest, least } from "./vectors.mjs";

/** @typedef {import("./profile.mjs").Profile} Profile */

const SAME = 1e-5;

// SCA-1
function minmaxCoordinate(x, values) {
  const [lo, hi] = [least(values), greatest(values)];
  if (hi - lo <= SAME) return 1;
  if (x - lo <= SAME) return 0;
  return Math.min(1, (x - lo) / (hi - lo));
}

// SCA-3
function rankCoordinate(x, values) {
  const tied = values.filter((value) => Math.abs(x - value) <= SAME).length;
  const below = values.filter((value) => x - value > SAME).length;
  return 0.05 + 0.95 * Math.min(1, (below + (tied + 1) / 2) / values.length);
}

// SCA-2 and SCA-4
function weightedMean([novelty, breadth, integration]) {
  return (novelty ** 0.5 * breadth ** 3 * integration) ** (1 / 4.5);
}

/**
 * @param {Profile} profile
 * @param {Profile[]} reference
 * @returns {{minmax_coordinates: number[], minmax: number, rank_coordinates: number[],
 *   rank: number}}
 */
export function scalars(profile, reference) {
  const place = (rule) => COORDINATES.map((c) => rule(profile[c], reference.map((p) => p[c])));
  const [minmax, rank] = [place(minmaxCoordinate), place(rankCoordinate)];
  return {
    minmax_coordinates: minmax,
    minmax: weightedMean(minmax),
    rank_coordinates: rank,
    rank: weightedMean(rank),
  };
}
