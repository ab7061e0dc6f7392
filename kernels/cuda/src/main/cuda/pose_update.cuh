// Adam on the poses and exposures, by one warp, and the step's record. As for splats, the views
// that a step did not draw go on with a gradient of zero.
#pragma once
#include "adam.cuh"
#include "collectives.cuh"

KERNEL(WARP) updatePoses(Job job) {
  if (isStalled(job)) return;
  const Viewpoint& view = *job.view;
  Quaternion turn = turnOf(job.poses + view.step.view * POSE_FLOATS);
  __syncwarp();
  float totals[TOTALS];
#pragma unroll
  for (int k = 0; k < TOTALS; k++) totals[k] = warpSum(job.counters->totals[lane()][k]);
  auto total = [&](int k) { return Vec3{totals[k], totals[k + 1], totals[k + 2]}; };
  Vec3 force = view.rotation * total(FORCE), light = total(D_EXPOSURE);
  // The quaternion turns the world about its origin, not about the camera.
  Quaternion d = turn.gradient(total(TORQUE) - cross(view.translation, force));
  float gradient[POSE_PARAMETERS] = {d.w,     d.v.x,   d.v.y,   d.v.z,   force.x,
                                     force.y, force.z, light.x, light.y, light.z};
  Adam adam(view);
  Step step = view.step;
  float exposures[3] = {};
  for (int v = lane(); v < job.views; v += WARP) {
    float* pose = job.poses + v * POSE_FLOATS;
#pragma unroll
    for (int k = 0; k < POSE_PARAMETERS; k++) {
      adam.update<POSE_PARAMETERS>(pose[k], v == step.view ? gradient[k] : 0,
                                   k < POSE_EXPOSURE ? step.rates.pose : step.rates.exposure);
    }
#pragma unroll
    for (int k = 0; k < 3; k++) exposures[k] += pose[POSE_EXPOSURE + k];
  }
#pragma unroll
  for (int k = 0; k < 3; k++) {
    float mean = warpSum(exposures[k]) / job.views;
    for (int v = lane(); v < job.views && step.rates.exposure > 0; v += WARP) {
      job.poses[v * POSE_FLOATS + POSE_EXPOSURE + k] -= mean;
    }
  }
  if (lane() == 0) {
    job.status->loss += totals[TOTAL_LOSS];
    job.status->steps++;
  }
  lap(job.status, UPDATE);
}
