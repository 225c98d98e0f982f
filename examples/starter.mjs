// A start for your own implementation: `hello` and `profile`, on valid input.
// Check it with: semgauge check --require profile -- node examples/starter.mjs
import { createInterface } from "node:readline";
const sum = (xs) => xs.reduce((a, b) => a + b, 0), mean = (xs) => sum(xs) / xs.length;
const dot = (u, v) => u.reduce((total, x, i) => total + x * v[i], 0), square = (v) => dot(v, v);
const mix = (a, u, b, v) => u.map((x, i) => a * x + b * v[i]), max = (xs) => Math.max(...xs);
const columns = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
const middle = (rows) => columns(rows).map(mean), divide = (v, by) => v.map((x) => x / by);
const centre = (rows, mu = middle(rows)) => rows.map((row) => mix(1, row, -1, mu));
const unit = (v, w = divide(v, max(v.map(Math.abs)))) => divide(w, Math.sqrt(square(w))); // VEC-1

function axes([...w]) { // Turns rows until they are eigenvectors of ∑ w wᵀ, with eigenvalues |w|².
  let turned = false;
  for (let i = 0; i < w.length; i++) for (let j = 0; j < i; j++) {
    const u = w[i], v = w[j], uv = dot(u, v), uu = square(u), vv = square(v);
    if (Math.abs(uv) <= 1e-14 * Math.sqrt(uu * vv) + 1e-30) continue;
    const angle = Math.atan(2 * uv / (uu - vv)) / 2, cos = Math.cos(angle), sin = Math.sin(angle);
    [w[i], w[j], turned] = [mix(cos, u, sin, v), mix(-sin, u, cos, v), true];
  }
  return turned ? axes(w) : w;
}
function mahalanobis(v, baseline) { // BASE-2, BASE-3, with Σ = a I + b ∑ w wᵀ over the axes w
  const n = baseline.length, d = v.length, y = centre(baseline), ws = axes(y);
  const nu = mean(y.map(square)) / d, size = square(ws.map(square)) / n ** 2; // size is |S|²
  const delta = size - d * nu ** 2, beta = Math.max(0, square(y.map(square)) / n - size) / n;
  const s = beta < delta ? beta / delta : 1, a = s * nu, b = (1 - s) / n;
  const along = ws.map((w) => dot(v, w) / (a + b * square(w)));
  const rest = ws.reduce((r, w, i) => mix(1, r, -b * along[i], w), v); // a Σ⁻¹ v
  return Math.sqrt(square(rest) / a + b * square(along));
}
function centroids(rows, tau, clusters = rows.map((row) => [row])) { // QUA-1 to QUA-4
  const cos = rows.map((u, i) => rows.map((v, j) => (i === j ? -Infinity : dot(u, v))));
  for (;;) {
    const best = cos.map(max), level = max(best), tied = (cosine) => cosine >= level - 1e-9;
    if (level <= tau) return clusters.map((cluster) => unit(middle(cluster)));
    const i = best.findIndex(tied), j = cos[i].findIndex(tied);
    const p = clusters[i].length, q = clusters[j].length;
    divide(mix(p, cos[i], q, cos[j]), p + q).forEach((x, c) => (cos[i][c] = cos[c][i] = x));
    clusters[i].push(...clusters[j]);
    for (const list of [clusters, cos, ...cos]) list.splice(j, 1);
  }
}
function profile({ embeddings, baseline, tau }) {
  const rows = embeddings.map((v) => unit(v)), base = baseline.map((v) => unit(v));
  const cs = centroids(rows, tau), spread = centre(cs), tall = cs.length > cs[0].length;
  const lambdas = axes(tall ? columns(spread) : spread).map(square).filter((x) => x > 0);
  const entropy = -sum(divide(lambdas, sum(lambdas)).map((p) => p * Math.log(p))); // QUA-9
  const near = cs.map((u, i) => cs.toSpliced(i, 1).map((v) => dot(u, v)).sort((a, b) => b - a));
  const novelty = Math.log1p(mahalanobis(mix(1, middle(rows), -1, middle(base)), base)); // PRO-1
  const breadth = Math.exp(entropy) * (1 - Math.sqrt(square(middle(cs)))); // PRO-2, QUA-10
  const integration = mean(near.map((cosines) => cosines[1] ?? cosines[0] ?? 1)); // PRO-3, PRO-4
  return { novelty, breadth, integration, segments: rows.length, quanta: cs.length }; // PRO-5
}

const hello = () => ({ name: "starter", version: "1", precision: "float64", ops: ["profile"] });
for await (const line of createInterface({ input: process.stdin })) { // WIRE-1 to WIRE-3
  const { id, op, args } = JSON.parse(line), run = { __proto__: null, hello, profile }[op];
  const reply = run ? { result: run(args) } : { error: { message: "unknown op" } };
  console.log(JSON.stringify({ id, ...reply }));
}
