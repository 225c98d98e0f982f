// A gate calibrated on scores that should pass and scores that should not: SUM-5 and SUM-6.

import { ALLOWANCE } from "./order.mjs";
import { least } from "./vectors.mjs";

const ascending = (values) => [...values].sort((a, b) => a - b);

// How many of the ascending values are below the bound.
function countBelow(values, bound) {
  let [from, to] = [0, values.length];
  while (from < to) {
    const middle = Math.floor((from + to) / 2);
    if (values[middle] < bound) from = middle + 1;
    else to = middle;
  }
  return from;
}

// SUM-5, for ascending scores. A midpoint accepts just what the value above it accepts. Counting
// at that value is right even if the midpoint rounds to the value below.
function calibrate(positives, negatives) {
  const values = ascending(new Set([...positives, ...negatives]));
  const pairs =
    values.length === 1 ? [[values[0], values[0]]] : values.slice(1).map((x, i) => [values[i], x]);
  const candidates = pairs.map(([lower, upper]) => ({
    threshold: (lower + upper) / 2,
    far: (negatives.length - countBelow(negatives, upper)) / negatives.length,
    frr: countBelow(positives, upper) / positives.length,
  }));
  const worse = ({ far, frr }) => Math.max(far, frr);
  const best = least(candidates.map(worse));
  return candidates.find((candidate) => worse(candidate) - best <= ALLOWANCE);
}

// SUM-6, for ascending scores.
function bandOf(positives, negatives) {
  const tail = (scores) => Math.floor(scores.length / 20);
  return ascending([positives[tail(positives)], negatives.at(-1 - tail(negatives))]);
}

/**
 * The result of the op `checksum_gate`.
 * @param {number[]} positives
 * @param {number[]} negatives
 * @returns {{threshold: number, far: number, frr: number, band: number[]}}
 */
export function gate(positives, negatives) {
  const sorted = [ascending(positives), ascending(negatives)];
  return { ...calibrate(...sorted), band: bandOf(...sorted) };
}
