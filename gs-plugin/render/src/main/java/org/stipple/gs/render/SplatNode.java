package org.stipple.gs.render;

import com.jme3.bounding.BoundingBox;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResult;
import com.jme3.collision.CollisionResults;
import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.material.Material;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.gs.splats.Ellipsoids;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;
import org.stipple.scene.select.Veil;

/**
 * Gaussian splats in a scene graph, on OpenGL 4.1 or later. Positions are those of the layer's
 * columns, without its origin. Clones share their splats' memory. The GPU's is freed in the frame
 * after the node leaves the scene. {@link SplatView} has the settings of each viewport.
 */
public final class SplatNode extends Geometry {
  private SplatLayer splats = SplatLayer.empty();
  private Packed packed = Packed.of(splats, null);
  private @Nullable Plane marks;
  private boolean rings;

  /** One with no splats, as the engine needs to load a saved scene. */
  public SplatNode() {
    super("splats", Cue.mesh());
    setShadowMode(RenderQueue.ShadowMode.Off);
    setBatchHint(BatchHint.Never);
    setMaterial(Cue.material(() -> {}));
    setQueueBucket(RenderQueue.Bucket.Transparent);
  }

  public SplatNode(SplatLayer splats) {
    this();
    setSplats(splats);
  }

  /**
   * Reads a file of splats, with y down. Most then stand upright after {@code rotate(FastMath.PI,
   * 0, 0)}.
   *
   * @throws StippleException with the cause, if the file cannot be read or holds no splats
   */
  public static SplatNode load(Path file) {
    return new SplatNode(
        Formats.read(file, Progress.NONE).content().stream()
            .filter(SplatLayer.class::isInstance)
            .map(SplatLayer.class::cast)
            .findFirst()
            .orElseThrow(() -> new StippleException(file, "it holds no splats")));
  }

  /** The bound is the splats', and not that of the empty mesh. */
  @Override
  public void updateModelBound() {}

  public SplatLayer getSplats() {
    return splats;
  }

  /**
   * Shows other splats, with no tints. Of an edited layer, only what has changed is sent to the
   * GPU.
   */
  public void setSplats(SplatLayer next) {
    packed = Packed.of(next, splats.count() == 0 ? null : packed);
    splats = next;
    setTints(null);
    Mesh bounded = Cue.mesh();
    bounded.setBound(bound(packed.pack));
    setMesh(bounded);
  }

  /**
   * Each row takes {@code 0xAA} 254ths of the colour {@code 0xRRGGBB}, and with 255 it is hidden.
   * Null takes all tints off.
   */
  public void setTints(@Nullable IntUnaryOperator argbOfRow) {
    Plane next = packed.marks(argbOfRow);
    marks = next == null ? null : next.sharing(marks);
  }

  /** Draws each splat as the outline of its ellipse. */
  public void setRings(boolean next) {
    rings = next;
  }

  @Override
  public void runControlRender(RenderManager manager, ViewPort port) {
    super.runControlRender(manager, port);
    if (splats.count() > 0
        && (manager.getRenderFilter() == null || manager.getRenderFilter().test(this))) {
      SplatView.of(port).queue(this, manager);
    }
  }

  /**
   * A ray meets the splat that adds most to what is seen along it, whose row is the result's
   * triangle index. Anything else meets the bound.
   */
  @Override
  public int collideWith(Collidable other, CollisionResults results) {
    if (!(other instanceof Ray ray)) {
      return getWorldBound().collideWith(other, results);
    }
    if (!getWorldBound().intersects(ray)) {
      return 0;
    }
    // The direction keeps its length in the world, so distances along it are the world's.
    Matrix4d back =
        new Matrix4d(Optics.matrix(getWorldTransform().toTransformMatrix())).invertAffine();
    Vector3d from = back.transformPosition(new Vector3d(ray.origin.x, ray.origin.y, ray.origin.z));
    Vector3d along =
        back.transformDirection(new Vector3d(ray.direction.x, ray.direction.y, ray.direction.z));
    Ellipsoids shapes = new Ellipsoids(splats);
    Optional<Veil> met =
        Veil.strongest(
            IntStream.range(0, splats.count())
                .parallel()
                .filter(row -> packed.isNear(row, marks, from, along))
                .mapToObj(
                    row ->
                        new Veil(
                            row, shapes.densest(row, from, along), shapes.alpha(row, from, along)))
                .filter(veil -> veil.depth() > 0 && veil.depth() <= ray.limit)
                .toList());
    met.ifPresent(
        veil -> {
          CollisionResult result =
              new CollisionResult(
                  this,
                  ray.direction.mult((float) veil.depth()).addLocal(ray.origin),
                  (float) veil.depth(),
                  veil.row());
          Vector3d normal = back.transpose3x3().transformDirection(shapes.normal(veil.row()));
          normal.normalize(
              normal.dot(ray.direction.x, ray.direction.y, ray.direction.z) > 0 ? -1 : 1);
          result.setContactNormal(
              new Vector3f((float) normal.x, (float) normal.y, (float) normal.z));
          results.addCollision(result);
        });
    return met.isPresent() ? 1 : 0;
  }

  @Override
  public void write(JmeExporter exporter) throws IOException {
    // The material is code and the mesh is empty, and the engine could load neither again.
    Material ownMaterial = material;
    Mesh ownMesh = mesh;
    material = null;
    mesh = null;
    super.write(exporter);
    material = ownMaterial;
    mesh = ownMesh;
    OutputCapsule capsule = exporter.getCapsule(this);
    List<String> names = List.copyOf(splats.table().columns().keySet());
    capsule.write(names.toArray(String[]::new), "names", null);
    capsule.write(
        Arrays.stream(splats.columns(names)).map(Column::toFloats).toArray(float[][]::new),
        "columns",
        null);
  }

  @Override
  public void read(JmeImporter importer) throws IOException {
    super.read(importer);
    setMaterial(Cue.material(() -> {}));
    InputCapsule capsule = importer.getCapsule(this);
    float[][] columns = capsule.readFloatArray2D("columns", null);
    setSplats(
        splats.withTable(
            Table.ofRows(columns[0].length)
                .withFloats(List.of(capsule.readStringArray("names", null)), columns)));
  }

  Shown shown(Camera camera) {
    return new Shown(
        packed.pack,
        marks,
        Optics.matrix(camera.getViewMatrix()).mul(Optics.matrix(getWorldMatrix())),
        rings);
  }

  Pyramid.Later pyramid() {
    return packed.pyramid;
  }

  private static BoundingBox bound(Pack pack) {
    return Arrays.stream(pack.places().pages)
        .parallel()
        .flatMap(
            page -> {
              Vector3f low = Vector3f.POSITIVE_INFINITY.clone();
              Vector3f high = Vector3f.NEGATIVE_INFINITY.clone();
              Vector3f corner = new Vector3f();
              for (int at = 0; at < page.length; at += 4) {
                if (!Codec.isEmpty(page[at + 3])) {
                  float reach = Codec.reach(page[at + 3]);
                  corner.set(
                      Float.intBitsToFloat(page[at]),
                      Float.intBitsToFloat(page[at + 1]),
                      Float.intBitsToFloat(page[at + 2]));
                  low.minLocal(corner.subtractLocal(reach, reach, reach));
                  high.maxLocal(corner.addLocal(2 * reach, 2 * reach, 2 * reach));
                }
              }
              return low.x <= high.x
                  ? Stream.of(new BoundingBox(low, high))
                  : Stream.<BoundingBox>empty();
            })
        .reduce((one, other) -> (BoundingBox) one.mergeLocal(other))
        .orElseGet(BoundingBox::new);
  }
}
