import {
  DepthTexture,
  HalfFloatType,
  ShaderMaterial,
  UnsignedByteType,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { CopyShader } from "three/addons/shaders/CopyShader.js";
import { SURFACE } from "./shaders.js";
import { splats } from "./splats.js";
import { GLASS, OPAQUE, surfaces } from "./surfaces.js";

/** Loads the parts, and returns what draws them: the opaque, the splats over it, and then glass. */
export async function stage(renderer, plan, camera, onDirty) {
  const solids = plan.surfaces ? await surfaces(plan.surfaces, plan.light, plan.up) : undefined;
  const walls = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture() });
  const veil =
    plan.splats.length > 0
      ? await splats(renderer, plan.splats, solids ? walls.depthTexture : null, onDirty)
      : undefined;
  await veil?.sort(camera());

  // Trained splats may be brighter than white, which the canvas would cut off as it blends them.
  const hasFloats = ["float", "half_float"].some((kind) =>
    renderer.extensions.has(`EXT_color_buffer_${kind}`),
  );
  const blend = new WebGLRenderTarget(1, 1, {
    type: hasFloats ? HalfFloatType : UnsignedByteType,
    depthBuffer: false,
  });
  const uniforms = { ...veil?.uniforms, tDiffuse: { value: blend.texture }, opacity: { value: 1 } };
  const [colour, depth] = [
    { transparent: true, premultipliedAlpha: true, depthTest: false },
    { fragmentShader: SURFACE, colorWrite: false },
  ].map((how) => new FullScreenQuad(new ShaderMaterial({ ...CopyShader, uniforms, ...how })));
  renderer.autoClear = false;

  function begin(target) {
    target?.setSize(renderer.domElement.width, renderer.domElement.height);
    renderer.setRenderTarget(target);
    renderer.setClearAlpha(target ? 0 : 1);
    renderer.clear();
  }

  function render(object, eye, layer = OPAQUE) {
    eye.layers.set(layer);
    renderer.render(object, eye);
  }

  function layOver(quad, eye) {
    veil.uniforms.asDepth.value = quad === depth;
    begin(blend);
    render(veil.scene, eye);
    renderer.setRenderTarget(null);
    quad.render(renderer);
  }

  return () => {
    const eye = camera();
    for (const target of veil && solids ? [walls, null] : [null]) {
      begin(target);
      if (solids) {
        render(solids.scene, eye);
      }
    }
    if (veil) {
      layOver(colour, eye);
    }
    if (solids?.hasGlass) {
      if (veil) {
        layOver(depth, eye);
      }
      render(solids.scene, eye, GLASS);
    }
  };
}
