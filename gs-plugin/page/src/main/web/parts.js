import { gunzipSync } from "fflate";

/** The bytes of a part. It comes as pieces of Base64, since a browser limits a string's length. */
export function part(name) {
  const pieces = [...document.querySelectorAll(`script[data-part="${name}"]`)].map((element) => {
    element.remove();
    return atob(element.textContent);
  });
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    for (let k = 0; k < piece.length; k++) {
      bytes[at++] = piece.charCodeAt(k);
    }
  }
  return bytes;
}

export function inflated(name) {
  return gunzipSync(part(name));
}
