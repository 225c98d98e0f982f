// The profile of a text: PRO-1 to PRO-5.

import { effectiveRank, findQuanta, neighbourCosine, radialSpread } from "./quanta.mjs";
import { gram, meanRow, subtract } from "./vectors.mjs";

/** @typedef {{novelty: number, breadth: number, integration: number}} Profile */

/**
 * @param {import("./vectors.mjs").Rows} rows Unit rows.
 * @param {import("./baseline.mjs").Baseline} baseline
 * @param {number} tau
 * @returns {Profile & {segments: number, quanta: number}}
 */
export function profile(rows, baseline, tau) {
  const { centroids } = findQuanta(rows, tau);
  return {
    novelty: Math.log1p(baseline.mahalanobis(subtract(meanRow(rows), baseline.mean))), // PRO-1
    breadth: effectiveRank(centroids) * radialSpread(centroids), // PRO-2
    integration: neighbourCosine(gram(centroids), 2), // PRO-3, PRO-4
    segments: rows.length, // PRO-5
    quanta: centroids.length,
  };
}
