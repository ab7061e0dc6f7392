/** Shows a message in place of the scene, or with "" takes it away. */
export function say(text) {
  const message = document.getElementById("message");
  message.textContent = text;
  message.hidden = !text;
  dispatchEvent(new Event("settled"));
}

export function fail(cause) {
  say(`This browser could not show the scene. ${cause?.message ?? cause}`);
}
