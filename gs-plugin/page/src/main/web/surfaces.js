import {
  Color,
  DirectionalLight,
  HemisphereLight,
  MeshLambertMaterial,
  PointsMaterial,
  Scene,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { inflated } from "./parts.js";
import { patched } from "./patch.js";

/** The layers that a camera draws in turn. */
export const OPAQUE = 0;
export const GLASS = 1;

/** What a matt material keeps of one from the file. */
const KEPT = [
  ...["color", "map", "vertexColors", "emissive", "emissiveMap", "emissiveIntensity"],
  ...["opacity", "transparent", "alphaTest", "depthWrite", "side", "flatShading"],
];

/** A point is 3 pixels wide, and more in a picture whose shorter side has over so many. */
const POINT_SIDE = 540;

/** The meshes and clouds, with their light. */
export async function surfaces(name, light, up) {
  const { scene } = await new GLTFLoader().register(keepGlow).parseAsync(inflated(name).buffer, "");
  const points = new PointsMaterial({ vertexColors: true, sizeAttenuation: false });
  let hasGlass = false;
  scene.traverse((object) => {
    if (object.isPoints) {
      object.material = points;
      object.onBeforeRender = (renderer) => {
        const { width, height } = renderer.domElement;
        points.size = 3 * Math.max(1, Math.min(width, height) / POINT_SIDE);
      };
    } else if (object.isMesh) {
      object.material = matt(object.material);
      object.layers.set(object.material.transparent ? GLASS : OPAQUE);
      hasGlass ||= object.material.transparent;
    }
  });

  // Three.js divides what a surface gives back by pi. The ground has half the light of the sky.
  const sun = new DirectionalLight(new Color(...light.sun), Math.PI);
  sun.position.fromArray(light.toSun);
  const sky = new Color(...light.ambient);
  const ambient = new HemisphereLight(sky, sky.clone().multiplyScalar(0.5), Math.PI);
  ambient.position.fromArray(up);
  sun.layers.enableAll();
  ambient.layers.enableAll();
  return { scene: new Scene().add(scene, sun, ambient), hasGlass };
}

/** The loader would drop an unlit material's glow, so it is not told which are unlit. */
function keepGlow(parser) {
  return {
    name: "keepGlow",
    beforeRoot() {
      for (const material of parser.json.materials ?? []) {
        material.extras = { unlit: Boolean(material.extensions?.KHR_materials_unlit) };
        delete material.extensions?.KHR_materials_unlit;
      }
    },
  };
}

function matt(source) {
  const material = new MeshLambertMaterial(Object.fromEntries(KEPT.map((k) => [k, source[k]])));
  material.defines = source.userData.unlit ? { UNLIT: 1 } : {};
  material.forceSinglePass = true;
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = patched(shader.fragmentShader, {
      // The side that is seen is lit, whichever way the corners go round.
      "#include <normal_fragment_maps>": `
        vec3 facing = cross(normalize(dFdx(vViewPosition)), normalize(dFdy(vViewPosition)));
        normal = faceforward(normal, -facing, normal);`,
      "#include <opaque_fragment>": `
        #ifdef UNLIT
          outgoingLight = diffuseColor.rgb + totalEmissiveRadiance;
        #endif
        #include <opaque_fragment>`,
    });
  };
  return material;
}
