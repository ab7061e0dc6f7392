/**
 * The back end for NVIDIA's GPUs: the host of the kernels in {@code src/main/cuda}, through JCuda's
 * driver API. Sums are made with float atomics, so two runs differ in their last bits.
 */
@NullMarked
package org.stipple.kernels.cuda;

import org.jspecify.annotations.NullMarked;
