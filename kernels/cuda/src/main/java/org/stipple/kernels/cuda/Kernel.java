package org.stipple.kernels.cuda;

import static org.stipple.kernels.cuda.Shapes.BLEND_THREADS;
import static org.stipple.kernels.cuda.Shapes.BLOCK;
import static org.stipple.kernels.cuda.Shapes.CHUNK;
import static org.stipple.kernels.cuda.Shapes.WARP;

import org.stipple.kernels.cuda.Arguments.Begin;
import org.stipple.kernels.cuda.Arguments.Copy;
import org.stipple.kernels.cuda.Arguments.Job;
import org.stipple.kernels.cuda.Arguments.Sort;

/** The kernels, each with the threads of its blocks and its one argument. */
enum Kernel {
  BEGIN("begin", BLOCK, Begin.class),
  PROJECT("project", CHUNK, Job.class),
  COUNT_DIGITS("countDigits", BLOCK, Sort.class),
  SORT_PASS("sortPass", BLOCK, Sort.class),
  PLACE_PAIRS("placePairs", BLOCK, Job.class),
  EMIT_PAIRS("emitPairs", BLOCK, Job.class),
  FIND_RANGES("findRanges", BLOCK, Job.class),
  BLEND("blend", BLEND_THREADS, Job.class),
  BLEND_WITH_DEPTH("blendWithDepth", BLEND_THREADS, Job.class),
  SIMILARITY("similarity", BLOCK, Job.class),
  LOSS_GRADIENT("lossGradient", BLOCK, Job.class),
  BLEND_BACKWARD("blendBackward", BLEND_THREADS, Job.class),
  BLEND_WITH_DEPTH_BACKWARD("blendWithDepthBackward", BLEND_THREADS, Job.class),
  UPDATE("update", CHUNK, Job.class),
  UPDATE_POSES("updatePoses", WARP, Job.class),
  TAKE_PLANES("takePlanes", BLOCK, Copy.class),
  PUT_PLANES("putPlanes", BLOCK, Copy.class);

  final String symbol;
  final int threads;
  final Class<? extends Record> argument;

  Kernel(String symbol, int threads, Class<? extends Record> argument) {
    this.symbol = symbol;
    this.threads = threads;
    this.argument = argument;
  }
}
