// Layer 5 of the checksum, and the verdicts: SUM-8 to SUM-10.

// SUM-8
function statusOf([direct, joined, contradiction], threshold, veto) {
  if (direct >= threshold) return "supported";
  if (contradiction > veto) return "contradicted";
  return joined >= threshold ? "supported" : "unverified";
}

// SUM-9
function allSupported(statuses) {
  if (statuses === null) return null;
  return statuses.length > 0 && statuses.every((status) => status === "supported");
}

// SUM-10
function allHold(conditions) {
  if (conditions.includes(false)) return false;
  return conditions.includes(null) ? null : true;
}

/**
 * The result of the op `checksum_verdicts`.
 * @param {{threshold: number, veto: number, bar: number, sentences?: number[][],
 *   claims?: number[][], overlap?: number}} args
 * @returns {object}
 */
export function verdicts(args) {
  const { threshold, veto, bar, overlap } = args;
  const statuses = (entries) => entries?.map((entry) => statusOf(entry, threshold, veto)) ?? null;
  const [sentences, claims] = [statuses(args.sentences), statuses(args.claims)];
  const [faithful, complete] = [allSupported(sentences), allSupported(claims)];
  const close = overlap === undefined ? null : overlap >= bar;
  return {
    sentences,
    claims,
    faithful,
    complete,
    usable_as_standin: allHold([faithful, complete, close]),
  };
}
