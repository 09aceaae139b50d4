// The parts of recent figures, by digest, so that Python need not send one twice.
const MOST_PARTS = 64;
const recentParts = new Map();

function heldPart([digest, json]) {
  const part = recentParts.get(digest) ?? unpacked(JSON.parse(json));
  recentParts.delete(digest);
  recentParts.set(digest, part);
  if (recentParts.size > MOST_PARTS) recentParts.delete(recentParts.keys().next().value);
  return part;
}

async function unpacked(part) {
  if (!part.packed) return part;
  const bytes = Uint8Array.from(atob(part.packed), (letter) => letter.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")); // a Blob would go through another process
  return { shape: part.shape, numbers: new Uint8Array(await new Response(stream).arrayBuffer()) };
}
