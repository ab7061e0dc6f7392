/**
 * The CPU back end: the Vector API on all cores.
 *
 * <p>Two rules shape this code. A result never depends on the number of threads or on what the JIT
 * has compiled, so sums have a fixed order, and {@code reduceLanes} and {@code lanewise(EXP)} are
 * not used. And no method takes or returns a vector: the JIT stops inlining after some twenty
 * vector operations, and then allocates each one that crosses a call. {@code stipple bench} shows
 * what a step allocates.
 */
@NullMarked
package org.stipple.kernels.cpu;

import org.jspecify.annotations.NullMarked;
