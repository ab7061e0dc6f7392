// Opens the page's scene, and draws it whenever something has changed.
import { WebGLRenderer } from "three";
import { bar } from "./bar.js";
import { Eye } from "./eye.js";
import { say } from "./message.js";
import { inflated } from "./parts.js";
import { stage } from "./stage.js";

/** More pixels than this to a CSS pixel cost a phone much and show little. */
const MOST_PIXEL_RATIO = 2;

async function open(canvas) {
  const plan = JSON.parse(new TextDecoder().decode(inflated("plan")));
  // Only meshes have edges to smooth.
  const context = canvas.getContext("webgl2", { alpha: false, antialias: plan.hasEdges });
  if (!context) {
    say("This page needs WebGL 2, which this browser lacks or has turned off.");
    return;
  }
  const renderer = new WebGLRenderer({ canvas, context });
  const eye = new Eye(canvas, plan.up, plan.near);
  eye.take(plan.view);
  let waiting = true;

  function fitted() {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(ratio * side)),
    );
    if (width !== canvas.width || height !== canvas.height) {
      renderer.setSize(width, height, false);
    }
    return eye.camera(width, height);
  }

  function redraw() {
    if (!waiting) {
      waiting = true;
      requestAnimationFrame(() => {
        waiting = false;
        draw();
      });
    }
  }

  const draw = await stage(renderer, plan, fitted, redraw);
  waiting = false;
  draw();
  bar(plan, eye, redraw);
  addEventListener("resize", redraw);
  canvas.addEventListener("webglcontextlost", () =>
    say("The browser took the scene's graphics memory away. Reload the page."),
  );
  say("");
}

open(document.querySelector("canvas"));
