/**
 * The CPU back end: the Vector API on all cores.
 *
 * <p>Two rules shape this code. A result never depends on the number of threads or on what the JIT
 * has compiled, so sums have a fixed order, and {@code reduceLanes} and {@code lanewise(EXP)} are
 * not used. And each vector loop is short and has a method of its own, because the JIT stops
 * inlining in a long one and then allocates every vector. {@code stipple bench} shows the bytes
 * that a step allocates.
 */
@NullMarked
package org.stipple.kernels.cpu;

import org.jspecify.annotations.NullMarked;
