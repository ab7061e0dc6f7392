package org.stipple.gs.render;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.stipple.scene.Golden;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;

/**
 * Fewer splats that look like a node's from one place: those of its pyramid whose error is under a
 * bar on the screen.
 */
final class Draft {
  private final Shown node;
  private final Pyramid pyramid;
  private final Frustum frustum;
  private final float bar;
  private final int limit;

  /**
   * Pairs: a slot of the node's or the complement of a merged one, and the node's slot whose tint
   * it takes.
   */
  private int[] chosen = new int[1024];

  private int count;

  /** It gives up soon after it has passed the limit. */
  Draft(Shown node, Pyramid pyramid, Optics optics, float bar, int limit) {
    this.node = node;
    this.pyramid = pyramid;
    this.frustum = new Frustum(optics, node.toView());
    this.bar = bar;
    this.limit = limit;
    visit(pyramid.root);
  }

  int count() {
    return count;
  }

  Shown shown() {
    Pack pack = Pack.blank(count, pyramid.pack.degree());
    Parallel.forBlocks(
        count,
        "",
        Progress.NONE,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            int slot = chosen[2 * i];
            pack.copy(i, slot < 0 ? pyramid.merged : pyramid.pack, slot < 0 ? ~slot : slot);
          }
        });
    return with(node, pack, i -> chosen[2 * i + 1]);
  }

  /** For as long as there is no pyramid: one splat in so many, enlarged to cover for the others. */
  static Shown thinned(Shown node, int step) {
    Pack pack = Pack.blank(node.pack().slots() / step, node.pack().degree());
    IntUnaryOperator source = i -> i * step + Golden.place(i, step);
    float growth = (float) Math.log(step) / 3;
    Parallel.forBlocks(
        pack.slots(),
        "",
        Progress.NONE,
        (from, to) -> {
          Codec splat = new Codec();
          for (int i = from; i < to; i++) {
            splat.read(node.pack(), source.applyAsInt(i));
            for (int k = 0; k < 3; k++) {
              splat.logScale[k] += growth;
            }
            splat.write(pack, i);
          }
        });
    return with(node, pack, source);
  }

  private static Shown with(Shown node, Pack pack, IntUnaryOperator source) {
    Plane all = node.marks();
    Plane marks = null;
    if (all != null) {
      marks = new Plane(1, pack.slots());
      for (int i = 0; i < pack.slots(); i++) {
        marks.copy(i, all, source.applyAsInt(i));
      }
    }
    return new Shown(pack, marks, node.toView(), node.rings());
  }

  private void visit(Pyramid.Branch branch) {
    if (count > limit || !frustum.touches(branch.x(), branch.y(), branch.z(), branch.radius())) {
      return;
    }
    float magnification = frustum.magnification(branch.x(), branch.y(), branch.z());
    if (branch.error() * magnification * magnification < bar) {
      add(~branch.slot(), (branch.from() + branch.to()) >>> 1);
      return;
    }
    int next = branch.from();
    for (Pyramid.Branch part : branch.branches()) {
      singles(next, part.from());
      visit(part);
      next = part.to();
    }
    singles(next, branch.to());
  }

  private void singles(int from, int to) {
    for (int at = from; at < to; at++) {
      add(pyramid.order[at], at);
    }
  }

  private void add(int slot, int at) {
    if (node.marks() == null || !node.hides(pyramid.order[at])) {
      chosen = 2 * count < chosen.length ? chosen : Arrays.copyOf(chosen, 2 * chosen.length);
      chosen[2 * count] = slot;
      chosen[2 * count++ + 1] = node.marks() == null ? 0 : pyramid.order[at];
    }
  }
}
