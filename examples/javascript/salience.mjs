// The sentences of a source that serve as its claims: SUM-7.

import { ALLOWANCE, order } from "./order.mjs";
import { dot, meanRow, sum } from "./vectors.mjs";

const ENOUGH_OPENERS = 3;

// Openers and other sentences are ordered apart, so that neither affects the other's ties.
function candidates(centrality, opens) {
  const ordered = (opening) => {
    const members = [...opens.keys()].filter((i) => opens[i] === opening);
    return order(members.map((i) => centrality[i])).map((place) => members[place]);
  };
  const openers = ordered(true);
  return openers.length < ENOUGH_OPENERS ? [...openers, ...ordered(false)] : openers;
}

/**
 * The result of the op `checksum_salience`.
 * @param {import("./vectors.mjs").Rows} rows Unit rows, one a sentence.
 * @param {number[]} words
 * @param {boolean[]} opens
 * @param {number} share
 * @returns {{centrality: number[], salient: number[]}}
 */
export function salience(rows, words, opens, share) {
  const middle = meanRow(rows);
  const centrality = rows.map((row) => dot(row, middle));
  const budget = share * sum(words) + ALLOWANCE;
  const salient = [];
  let spent = 0;
  for (const i of candidates(centrality, opens)) {
    spent += words[i];
    if (spent > budget && salient.length > 0) break;
    salient.push(i);
  }
  return { centrality, salient: salient.sort((a, b) => a - b) };
}
