// The excerpts among which a text is ranked: LEN-1 to LEN-3.

// LEN-1
const distinct = (segments) => [...new Set(segments)];

// LEN-2
function excerptsOf(segments, length) {
  const count = Math.min(4, Math.floor(segments.length / length));
  return Array.from({ length: count }, (_, i) => segments.slice(i * length, (i + 1) * length));
}

/**
 * The result of the op `like_length`.
 * @param {string[]} segments
 * @param {string[][]} texts The segments of each.
 * @returns {{length: number, excerpts: string[][], ranked: boolean}}
 */
export function likeLength(segments, texts) {
  const { length } = distinct(segments);
  const excerpts = texts.flatMap((text) => excerptsOf(distinct(text), length));
  return { length, excerpts, ranked: length >= 2 && excerpts.length >= 10 };
}
