// The one translation unit, which nvcc compiles for GPUs and g++ for the stand-in driver.
//
// Warp operations always involve all 32 lanes, and barriers the whole block. Only __syncwarp and
// __syncthreads order memory. Comparisons are written so that a NaN fails them.
#include "begin.cuh"
#include "bins.cuh"
#include "blend.cuh"
#include "blend_backward.cuh"
#include "loss.cuh"
#include "pose_update.cuh"
#include "project.cuh"
#include "sort.cuh"
#include "store.cuh"
#include "update.cuh"

// The build names this after a digest of these sources, by which the host knows a stale fatbin.
__device__ int SOURCE_STAMP;
