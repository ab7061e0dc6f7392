package org.stipple.gs.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.bounding.BoundingBox;
import com.jme3.collision.CollisionResults;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.texture.Image;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opengl.GL11;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Srgb;

/** The node in an engine that knows nothing of the editor. */
class SplatNodeTest {
  private static final SplatLayer BALL = Samples.ball(9000, 3, -3.2);

  @AfterEach
  void chooseTheSortAsUsual() {
    System.clearProperty(Stage.SORT_PROPERTY);
  }

  private static Picture pixels(IntUnaryOperator pixel) {
    return new Picture(160, 120, IntStream.range(0, 160 * 120).map(pixel).toArray());
  }

  @Test
  void aMirroringParentMirrorsThePictureWithItsHarmonics() {
    try (Game game = new Game()) {
      Picture plain = game.draw(new SplatNode(BALL));
      game.root.setLocalScale(-1, 1, 1);
      Picture mirrored = game.draw();

      assertThat(Samples.psnr(plain, pixels(i -> mirrored.rgb()[i + 159 - 2 * (i % 160)])))
          .isGreaterThan(55);
    }
  }

  @Test
  void anUnevenScaleStretchesEachSplat() {
    Table table =
        Samples.ball(500, 0, -3).table().withFloats(SplatLayer.ROTATION, new float[4][500]);
    Table stretched =
        table
            .with("x", Column.of(ScalarType.FLOAT32, 500, row -> 2 * table.column("x").get(row)))
            .with(
                "scale_0",
                Column.of(
                    ScalarType.FLOAT32,
                    500,
                    row -> Math.log(2) + table.column("scale_0").get(row)));
    try (Game game = new Game()) {
      assertThat(
              Samples.psnr(
                  game.draw(new SplatNode(BALL.withTable(stretched))),
                  game.draw(new SplatNode(BALL.withTable(table)).scale(2, 1, 1))))
          .isGreaterThan(55);
    }
  }

  @Test
  void itsBoundHoldsItsReachSoThatItIsCulledOnlyOutOfSight() {
    try (Game game = new Game()) {
      Spatial node = new SplatNode(Samples.one(5, 0.5, 1)).move(3.5f, 0, 0);

      assertThat(game.draw(node).channel(0, 60, 0)).isGreaterThan(50);
      assertThat(((BoundingBox) node.getWorldBound()).getXExtent()).isBetween(1.66f, 1.8f);
      game.root.setCullHint(Spatial.CullHint.Never);
      node.setCullHint(Spatial.CullHint.Dynamic);
      game.draw(node.move(9, 0, 0));
      assertThat(node.getLastFrustumIntersection())
          .isEqualTo(com.jme3.renderer.Camera.FrustumIntersect.Outside);
    }
  }

  @Test
  void aRayMeetsTheSplatThatIsSeen() {
    SplatNode node = new SplatNode(Samples.one(9, 0.1, 1).joined(Samples.one(5, 0.1, 1)));
    node.scale(-1, 3, 2).move(1, 0, 0);
    CollisionResults results = new CollisionResults();

    assertThat(node.collideWith(new Ray(new Vector3f(1, 0.2f, 0), Vector3f.UNIT_Z), results))
        .isOne();
    assertThat(results.getClosestCollision().getGeometry()).isSameAs(node);
    assertThat(results.getClosestCollision().getTriangleIndex()).isOne();
    assertThat(results.getClosestCollision().getContactPoint().distance(new Vector3f(1, 0.2f, 10)))
        .isLessThan(1e-4f);
    assertThat(node.collideWith(new Ray(new Vector3f(1.5f, 0, 0), Vector3f.UNIT_Z), results))
        .isZero();
  }

  @Test
  void aCloneSharesMemoryAndIsEditedByItself() {
    try (Game game = new Game()) {
      SplatNode node = new SplatNode(BALL);
      Picture alone = game.draw(node);
      long bytes = Stage.current().planes.bytes();
      SplatNode clone = (SplatNode) node.clone();
      game.root.attachChild(clone.move(1, 0, 0));

      assertThat(Samples.psnr(alone, game.draw())).isLessThan(30);
      assertThat(Stage.current().planes.bytes()).isEqualTo(bytes);
      clone.setSplats((SplatLayer) BALL.mapped(Similarity.shift(new Vector3d(0, 0, -50))));
      assertThat(game.draw().rgb()).isEqualTo(alone.rgb());
      assertThat(game.draw(node.deepClone()).rgb()).isEqualTo(alone.rgb());
      assertThat(game.draw(BinaryExporter.saveAndLoad(new DesktopAssetManager(), node)).rgb())
          .isEqualTo(alone.rgb());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "gpu"})
  void eachViewportHasItsOwnOrder(String sort) {
    System.setProperty(Stage.SORT_PROPERTY, sort);
    try (Game game = new Game()) {
      game.port.getCamera().setViewPort(0, 0.5f, 0, 1);
      ViewPort back = game.view();
      back.getCamera().setViewPort(0.5f, 1, 0, 1);
      back.getCamera().setLocation(new Vector3f(0, 0, 10));
      back.getCamera().lookAt(Vector3f.ZERO, Vector3f.UNIT_Y);
      Picture both =
          game.draw(new SplatNode(Samples.one(4, 0.5, 1).joined(Samples.one(6, 0.5, 0.2))));

      assertThat(both.channel(40, 60, 0)).isGreaterThan(245);
      assertThat(both.channel(120, 60, 0)).isBetween(50, 58);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "gpu"})
  void itIsCompactAndFreesItsMemoryWhenItLeaves(String sort) {
    System.setProperty(Stage.SORT_PROPERTY, sort);
    try (Game game = new Game()) {
      SplatNode node = new SplatNode(Samples.ball(4 * Plane.ROW, 3, -4));
      node.setTints(_ -> 0x40ff0000);
      game.draw(node);

      assertThat(SplatView.of(game.port).gpuBytes() / (4 * Plane.ROW)).isBetween(112L, 132L);
      assertThat(game.draw(new Node()).rgb()).containsOnly(0);
      assertThat(SplatView.of(game.port).gpuBytes()).isZero();
      assertThat(IntStream.range(1, 200).filter(GL11::glIsTexture))
          .as("only the game's own")
          .hasSize(1);
      assertThat(game.draw(node).channel(80, 60, 0)).isPositive();
    }
  }

  @Test
  void anEditSendsOnlyWhatChangedAndDrawsAsAFreshNodeDoes() {
    SplatLayer deleted = (SplatLayer) BALL.only(Rows.where(BALL.count(), row -> row % 9 != 0));
    SplatLayer moved =
        (SplatLayer)
            deleted.changed(
                Rows.of(5, 6), rows -> rows.moved(Similarity.shift(new Vector3d(0, 0, -2))));
    SplatLayer grown = moved.joined(Samples.one(3, 0.1, 1));
    try (Game game = new Game()) {
      SplatNode node = new SplatNode(BALL);
      game.draw(node);
      List<Long> sent = new ArrayList<>();
      List<Picture> pictures = new ArrayList<>();
      for (SplatLayer edited : List.of(deleted, moved, grown)) {
        long before = Stage.current().planes.uploaded();
        node.setSplats(edited);
        pictures.add(game.draw());
        sent.add((Stage.current().planes.uploaded() - before) / Plane.ROW);
      }

      assertThat(sent).as("bytes a slot, times pages").containsExactly(4L * 5, 16L, 84L);
      assertThat(game.draw(new SplatNode(grown.withTable(grown.table().without("none")))).rgb())
          .isEqualTo(pictures.getLast().rgb());
      assertThat(pictures.stream().map(picture -> Arrays.hashCode(picture.rgb())))
          .doesNotHaveDuplicates();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGameThatCorrectsGammaGetsTheSameColours(boolean linear) {
    Picture plain;
    try (Game game = new Game()) {
      game.port.setBackgroundColor(new ColorRGBA(0.6f, 0.6f, 0.6f, 1));
      plain = game.draw(new SplatNode(BALL));
    }
    try (Game game = new Game(linear ? Image.Format.RGBA16F : Image.Format.RGBA8, !linear)) {
      game.renderer.setLinearizeSrgbImages(true);
      game.renderer.setMainFrameBufferSrgb(true);
      float grey = (float) Srgb.toLinear(0.6);
      game.port.setBackgroundColor(new ColorRGBA(grey, grey, grey, 1));
      Picture drawn = game.draw(new SplatNode(BALL));
      DoubleUnaryOperator shown = value -> linear ? Srgb.fromLinear(value / 255) : value / 255;

      assertThat(
              Samples.psnr(
                  plain,
                  pixels(
                      i ->
                          Picture.pack(
                              shown.applyAsDouble(drawn.channel(i % 160, i / 160, 0)),
                              shown.applyAsDouble(drawn.channel(i % 160, i / 160, 1)),
                              shown.applyAsDouble(drawn.channel(i % 160, i / 160, 2))))))
          .isGreaterThan(50);
    }
  }

  @Test
  void overItsBudgetItDraftsWhileMovingAndCompletesAtRest() throws InterruptedException {
    SplatLayer ball = Samples.ball(60_000, 1, -4);
    SplatNode node = new SplatNode(ball);
    IntUnaryOperator tints = row -> ball.table().column("x").get(row) > 0 ? Packed.HIDDEN : 0;
    node.setTints(tints);
    try (Game game = new Game()) {
      Picture whole = game.draw(node);
      SplatView view = SplatView.of(game.port);
      view.setFrameBudget(1e-9);
      while (node.pyramid().get().isEmpty()) {
        Thread.sleep(20);
      }
      game.draw(node.move(1, 0, 0));
      Picture draft = game.draw(node.move(-1, 0, 0));

      assertThat(view.isComplete()).isFalse();
      assertThat(view.timing().splats()).isBetween(2000, 5000);
      assertThat(Samples.psnr(whole, draft)).isGreaterThan(24);
      assertThat(draft.channel(60, 60, 0)).as("where they are hidden").isZero();
      Picture rested = draft;
      for (int frame = 0; frame < 200 && !view.isComplete(); frame++) {
        Thread.sleep(20);
        rested = game.draw();
      }
      assertThat(rested.rgb()).isEqualTo(whole.rgb());
    }
  }

  @Test
  void theEnginesUsualCallsOnAWholeSceneLeaveItAlone() {
    try (Game game = new Game()) {
      Picture before = game.draw(new SplatNode(BALL));
      game.manager.preloadScene(game.root);
      game.root.updateModelBound();
      game.root.setShadowMode(RenderQueue.ShadowMode.CastAndReceive);

      assertThat(game.draw().rgb()).isEqualTo(before.rgb());
      assertThat(game.root.getVertexCount()).isZero();
    }
  }
}
