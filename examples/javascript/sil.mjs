// The Semantic Information Law: SIL-1 to SIL-3.

import { singularValues } from "./matrices.mjs";
import { centre, meanRow, norm, subtract } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Rows} Rows */

/**
 * @param {Rows} rows Unit rows.
 * @param {Rows} baselineRows Unit rows, which may be singular (BASE-4).
 * @returns {{displacement: number, rank: number, sil: number}}
 */
export function sil(rows, baselineRows) {
  const displacement = norm(subtract(meanRow(rows), meanRow(baselineRows))); // SIL-1
  const rank = singularValues(centre(rows)).filter((x) => x > 1e-6).length; // SIL-2
  return { displacement, rank, sil: displacement * rank }; // SIL-3
}
