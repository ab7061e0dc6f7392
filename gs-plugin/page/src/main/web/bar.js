import { shotAt } from "./eye.js";

/** The milliseconds for which the bar stays after the pointer has stopped. */
const LINGER = 2500;

/** Makes the buttons work. The bar is clear until the pointer moves. */
export function bar({ view, path, loops }, eye, redraw) {
  const [play, time, home, about] = ["play", "time", "home", "about"].map((id) =>
    document.getElementById(id),
  );
  let frame = 0;

  function show(shot) {
    eye.take(shot);
    redraw();
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = 0;
    play.textContent = "Play";
  }

  function start() {
    const length = path.at(-1).seconds;
    // The slider rounds its value.
    const from = time.valueAsNumber < length - 1e-3 ? time.valueAsNumber : 0;
    const begun = performance.now();
    const step = () => {
      const seconds = from + (performance.now() - begun) / 1000;
      time.value = loops ? seconds % length : seconds;
      show(shotAt(path, time.valueAsNumber));
      if (loops || seconds < length) {
        frame = requestAnimationFrame(step);
      } else {
        stop();
      }
    };
    play.textContent = "Pause";
    step();
  }

  if (path.length > 0) {
    play.hidden = false;
    time.hidden = false;
    time.max = path.at(-1).seconds;
    play.onclick = () => (frame ? stop() : start());
    time.oninput = () => {
      stop();
      show(shotAt(path, time.valueAsNumber));
    };
    addEventListener("keydown", (event) => {
      if (event.key === " " && !event.target.closest("button, dialog")) {
        play.click();
      }
    });
  }
  home.onclick = () => {
    stop();
    time.value = 0;
    show(view);
  };
  about.onclick = () => document.querySelector("dialog").showModal();
  eye.controls.addEventListener("start", stop);
  eye.controls.addEventListener("change", redraw);

  const { classList } = document.querySelector("nav");
  let timer;
  for (const type of ["pointermove", "pointerup"]) {
    addEventListener(type, (event) => {
      // The tap that brings the bar must not push a button of it.
      setTimeout(() => classList.add("shown"), event.pointerType === "touch" ? 100 : 0);
      clearTimeout(timer);
      timer = setTimeout(() => classList.remove("shown"), LINGER);
    });
  }
}
