// Plays a step in its picture: the traces glide through the poses that Python gave, and end as they are drawn.

const MILLISECONDS = 850;

const eased = (/** @type {number} */ share) => share * share * (3 - 2 * share);

/**
 * @typedef {Record<string, number[][]>} Pose x, y and perhaps z, for each trace that moves
 * @param {{traces: number[], poses: Pose[]}} motion
 * @param {(pose: Pose) => void} show @param {() => void} ended
 * @returns {(() => void) | null} stops it, if it plays at all
 */
export function playStep({ traces, poses }, show, ended) {
  if (!traces.length || matchMedia("(prefers-reduced-motion)").matches) return null;
  const start = performance.now();
  let request = 0;
  const tick = () => {
    const place = Math.min((performance.now() - start) / MILLISECONDS, 1) * (poses.length - 1);
    const k = Math.min(Math.floor(place), poses.length - 2);
    const between = (/** @type {string} */ axis) =>
      poses[k][axis].map((values, n) =>
        values.map((from, i) =>
          from === null ? null : from + eased(place - k) * (poses[k + 1][axis][n][i] - from),
        ),
      );
    show(Object.fromEntries(Object.keys(poses[0]).map((axis) => [axis, between(axis)])));
    request = requestAnimationFrame(place < poses.length - 1 ? tick : ended);
  };
  tick();
  return () => {
    cancelAnimationFrame(request);
    ended();
  };
}
