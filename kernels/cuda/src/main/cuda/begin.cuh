// The start of a step. Only this kernel's arguments change from step to step, so that all the
// others can be one graph.
#pragma once
#include "state.cuh"

DEVICE Viewpoint viewpoint(const Order& order, const float* pose) {
  Viewpoint view;
  static_cast<Order&>(view) = order;
  Quaternion q = turnOf(pose);
  float inverse = sqrtf(q.twoOverSquaredLength() / 2);
  view.turn = {q.w * inverse, q.v * inverse};
  view.rotation = q.matrix();
  const float* t = pose + POSE_TRANSLATION;
  view.translation = {t[0], t[1], t[2]};
  view.eye = view.rotation.transposedTimes(view.translation) * -1;
#pragma unroll
  for (int k = 0; k < 3; k++) view.gains[k] = expf(pose[POSE_EXPOSURE + k]);
  view.levelShift = -log2f(1 - order.step.hindrance.dropout);
  view.tilesAcross = (order.photo.lens.width + TILE - 1) / TILE;
  view.tiles = view.tilesAcross * ((order.photo.lens.height + TILE - 1) / TILE);
  return view;
}

DEVICE void clear(void* memory, int words) {
  for (int i = threadInGrid(); i < words; i += gridDim.x * BLOCK) {
    static_cast<unsigned*>(memory)[i] = 0;
  }
}

KERNEL(BLOCK) begin(Begin arguments) {
  const Job& job = arguments.job;
  if (isFirstThread()) {
    job.status->lapStart = nanoseconds();
    *job.view = viewpoint(arguments.order, job.poses + arguments.order.step.view * POSE_FLOATS);
  }
  clear(job.counters, sizeof(Counters) / sizeof(unsigned));
  clear(job.ranges, 2 * job.tiles);
  clear(job.chains, job.chainWords);
}
