// Plays a step in its picture: the traces glide through the poses that Python gave, and end as they are drawn.

const MILLISECONDS = 850;

const eased = (/** @type {number} */ share) => share * share * (3 - 2 * share);

/**
 * @param {any} Plotly @param {any} plot
 * @param {{traces: number[], poses: Record<string, number[][]>[]}} motion each pose has x, y and perhaps z
 * @returns {() => void} stops it
 */
export function playStep(Plotly, plot, { traces, poses }) {
  if (!traces.length || matchMedia("(prefers-reduced-motion)").matches) return () => {};
  let [request, start] = [0, 0];
  const show = (/** @type {number} */ share) => {
    const place = share * (poses.length - 1);
    const k = Math.min(Math.floor(place), poses.length - 2);
    const between = (/** @type {string} */ axis) =>
      poses[k][axis].map((values, n) =>
        values.map((from, i) =>
          from === null ? null : from + eased(place - k) * (poses[k + 1][axis][n][i] - from),
        ),
      );
    Plotly.restyle(
      plot,
      Object.fromEntries(Object.keys(poses[0]).map((axis) => [axis, between(axis)])),
      traces,
    );
  };
  const tick = (/** @type {number} */ now) => {
    const share = Math.min((now - (start ||= now)) / MILLISECONDS, 1);
    show(share);
    if (share < 1) request = requestAnimationFrame(tick);
    else delete plot.dataset.playing;
  };
  plot.dataset.playing = "";
  show(0);
  request = requestAnimationFrame(tick);
  return () => {
    cancelAnimationFrame(request);
    delete plot.dataset.playing;
  };
}
