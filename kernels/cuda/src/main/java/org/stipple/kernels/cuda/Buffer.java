package org.stipple.kernels.cuda;

import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD8Async;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** Device memory that can grow. */
final class Buffer {
  /** JCuda shows an address only to subclasses. */
  private static final class Address extends CUdeviceptr {
    long value() {
      return getNativePointer();
    }
  }

  private final Queue queue;
  private Address start = new Address();
  private long size;

  Buffer(Queue queue) {
    this.queue = queue;
  }

  long address() {
    return start.value();
  }

  long size() {
    return size;
  }

  /** Growing loses the contents, so that the old and the new memory never exist together. */
  Buffer reserve(long bytes) {
    if (bytes > size) {
      queue.finish();
      free();
      Driver.check(cuMemAlloc(start, bytes));
      size = bytes;
    }
    return this;
  }

  /** Queues the zeroing of the first bytes. */
  Buffer clear(long bytes) {
    if (bytes > 0) {
      Driver.check(cuMemsetD8Async(start, (byte) 0, bytes, queue.stream));
    }
    return this;
  }

  /** Comes after all queued work, and before any that follows. */
  void write(long at, Pointer from, long bytes) {
    if (bytes > 0) {
      queue.finish();
      Driver.check(cuMemcpyHtoD(start.withByteOffset(at), from, bytes));
      // The copy returns once its data is staged, and the queue's stream would not wait for the
      // rest.
      Driver.check(cuStreamSynchronize(new CUstream()));
    }
  }

  /** Does not wait for the queue. */
  void read(long at, Pointer to, long bytes) {
    if (bytes > 0) {
      Driver.check(cuMemcpyDtoH(to, start.withByteOffset(at), bytes));
    }
  }

  /** Does not wait for the queue. */
  float[] floats(long first, int count) {
    float[] values = new float[count];
    read(first * Float.BYTES, Pointer.to(values), (long) count * Float.BYTES);
    return values;
  }

  void free() {
    if (size > 0) {
      cuMemFree(start);
      start = new Address();
      size = 0;
    }
  }
}
