// The arrays that film.py packs.

export const slices = (values, count, index) =>
  values.subarray((index * values.length) / count, ((index + 1) * values.length) / count);

// A copy of the data with every packed array opened. An array's `at` gives one frame's part of it.
export async function unpacked(data) {
  if (!data || typeof data !== "object") return data;
  if (data.bytes && data.shape) return opened(data);
  const copy = Array.isArray(data) ? [] : {};
  const copying = Object.entries(data).map(
    async ([key, value]) => (copy[key] = key === "figure" ? value : await unpacked(value)),
  );
  await Promise.all(copying);
  return copy;
}

async function opened({ type, shape, bytes }) {
  const text = atob(bytes);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const stream = new Response(deflated).body.pipeThrough(new DecompressionStream("deflate"));
  const raw = new Uint8Array(await new Response(stream).arrayBuffer());
  const row = raw.length / shape[0];
  for (let i = row; i < raw.length; i++) raw[i] += raw[i - row];
  const values = new { uint8: Uint8Array, int8: Int8Array, float32: Float32Array }[type](raw.buffer);
  return { values, shape, at: (frame) => slices(values, shape[0], frame) };
}
