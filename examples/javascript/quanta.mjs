// The geometry of a text's quanta: QUA-4 to QUA-7 and QUA-9 to QUA-11.

import { link } from "./linkage.mjs";
import { singularValues } from "./matrices.mjs";
import { centre, gram, greatest, least, mean, meanRow, norm, sum, unit } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Rows} Rows */

/**
 * QUA-1 and QUA-4.
 * @param {Rows} rows Unit rows.
 * @param {number} tau
 * @returns {{labels: number[], centroids: Rows}}
 */
export function findQuanta(rows, tau) {
  const labels = new Array(rows.length);
  const centroids = link(rows, tau).clusters.map((segments, label) => {
    for (const i of segments) labels[i] = label;
    return unit(meanRow(segments.map((i) => rows[i])));
  });
  return { labels, centroids };
}

/**
 * QUA-9.
 * @param {Rows} centroids
 * @returns {number}
 */
export function effectiveRank(centroids) {
  const eigenvalues = singularValues(centre(centroids)).map((x) => x * x);
  const total = sum(eigenvalues);
  const shares = eigenvalues.filter((x) => x > 0).map((x) => x / total);
  return Math.exp(-sum(shares.map((p) => p * Math.log(p))));
}

/**
 * QUA-10.
 * @param {Rows} centroids
 * @returns {number}
 */
export function radialSpread(centroids) {
  return centroids.length === 1 ? 0 : 1 - norm(meanRow(centroids));
}

/**
 * QUA-11, PRO-3 and PRO-4: the mean cosine of each centroid with its nth nearest neighbour, or
 * with its farthest if it has fewer. For one quantum it is 1.
 * @param {Rows} cosines The centroids' cosines with each other.
 * @param {number} nth Counted from 1.
 * @returns {number}
 */
export function neighbourCosine(cosines, nth) {
  if (cosines.length === 1) return 1;
  const index = Math.min(nth, cosines.length - 1) - 1;
  return mean(cosines.map((row, i) => row.toSpliced(i, 1).sort((a, b) => b - a)[index]));
}

// QUA-7
function spectrum(cosines) {
  if (cosines.length === 1) return null;
  const distances = cosines.flatMap((row, i) => row.slice(i + 1).map((cosine) => 1 - cosine));
  const [min, max] = [least(distances), greatest(distances)];
  return { min, mean: mean(distances), max, gap: max - min };
}

/**
 * The result of the op `quanta`.
 * @param {Rows} rows
 * @param {number} tau
 * @returns {object}
 */
export function describeQuanta(rows, tau) {
  const { labels, centroids } = findQuanta(rows, tau);
  const count = centroids.length;
  const cosines = gram(centroids);
  return {
    labels,
    count,
    centroids,
    regime: ["sub_quantum", "single_quantum"][count - 1] ?? "multi_quantum", // QUA-5
    density: count / rows.length, // QUA-6
    saturated: count === rows.length,
    spectrum: spectrum(cosines),
    effective_rank: effectiveRank(centroids),
    radial_spread: radialSpread(centroids),
    integration_1nn: neighbourCosine(cosines, 1),
  };
}
