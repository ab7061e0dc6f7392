/** A shader with some passages replaced. It fails if a new version of the library lacks one. */
export function patched(shader, changes) {
  return Object.entries(changes).reduce((text, [passage, replacement]) => {
    if (!text.includes(passage)) {
      throw new Error(`A shader lacks "${passage}".`);
    }
    return text.replace(passage, replacement);
  }, shader);
}
