import { SparkRenderer, SplatMesh } from "@sparkjsdev/spark";
import { Scene } from "three";
import { part } from "./parts.js";
import { fragmentShader, vertexShader } from "./shaders.js";

/** The splats, in a scene of their own. `walls` is the depth of what is opaque, if anything is. */
export async function splats(renderer, files, walls, onDirty) {
  const layers = await Promise.all(files.map(load));
  const ends = layers.map(() => 0);
  const marks = layers.map(() => 0);
  const spark = new SparkRenderer({
    renderer,
    onDirty,
    accumExtSplats: true,
    enableLod: false,
    sortRadial: false,
    depthTest: false,
    minAlpha: 1 / 255,
    // A large splat reaches into the picture from far outside it.
    clipXY: 1e4,
    maxPixelRadius: 1e6,
    extraUniforms: {
      ends: { value: ends },
      marks: { value: marks },
      walls: { value: walls },
      asDepth: { value: false },
    },
  });
  const { material, onBeforeRender } = spark;
  material.vertexShader = vertexShader(material.vertexShader, files.length);
  material.fragmentShader = fragmentShader(material.fragmentShader);
  material.defines = { ...material.defines, WALLS: Boolean(walls) };
  spark.onBeforeRender = (...args) => {
    onBeforeRender.apply(spark, args);
    spark.display.mapping.forEach(({ node, base, count }, k) => {
      ends[k] = base + count;
      marks[k] = files[layers.indexOf(node)].antialiasing;
    });
  };
  const scene = new Scene().add(spark, ...layers);
  scene.updateMatrixWorld();
  return { scene, uniforms: spark.uniforms, sort: (camera) => spark.update({ scene, camera }) };
}

async function load({ part: name, format, place }) {
  const layer = new SplatMesh({
    fileBytes: part(name),
    fileName: `${name}.${format}`,
    extSplats: true,
  });
  layer.position.fromArray(place.position);
  layer.quaternion.fromArray(place.rotation);
  layer.scale.setScalar(place.scale);
  await layer.initialized;
  return layer;
}
