package org.stipple.kernels.cuda;

import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.Pointer;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.CUstream_flags;

/** A session's stream. It owns the buffers and the graphs that its work uses. */
final class Queue implements AutoCloseable {
  final Context context;

  /** It does not wait for the default stream, so a copy there does not hold it up. */
  final CUstream stream = new CUstream();

  private final List<Buffer> buffers = new ArrayList<>();
  private final Map<Object, CUgraphExec> graphs = new HashMap<>();

  Queue(Context context) {
    this.context = context;
    context.enter();
    Driver.check(cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
  }

  /** An empty buffer, which is freed with the queue. */
  Buffer buffer() {
    Buffer buffer = new Buffer(this);
    buffers.add(buffer);
    return buffer;
  }

  long bytes() {
    return buffers.stream().mapToLong(Buffer::size).sum();
  }

  /** Launches a thread for each of so many items. */
  void launchFor(long items, Kernel kernel, Record argument) {
    launch(kernel, argument, Math.toIntExact(Math.ceilDiv(items, kernel.threads)), 1, 1);
  }

  /** An empty grid launches nothing. */
  void launch(Kernel kernel, Record argument, int x, int y, int z) {
    if (x > 0) {
      Pointer arguments = Pointer.to(Pointer.to(Struct.bytes(kernel.argument.cast(argument))));
      Driver.check(
          cuLaunchKernel(
              context.function(kernel), x, y, z, kernel.threads, 1, 1, 0, stream, arguments, null));
    }
  }

  /** Launches work as one graph, which is recorded the first time that its key is seen. */
  void replay(Object key, Runnable work) {
    Driver.check(cuGraphLaunch(graphs.computeIfAbsent(key, _ -> record(work)), stream));
  }

  void forgetGraphs() {
    graphs.values().forEach(graph -> cuGraphExecDestroy(graph));
    graphs.clear();
  }

  void finish() {
    Driver.check(cuStreamSynchronize(stream));
  }

  /** Ignores errors: a lost device answers every call with one. */
  @Override
  public void close() {
    cuStreamSynchronize(stream);
    forgetGraphs();
    buffers.forEach(Buffer::free);
    cuStreamDestroy(stream);
  }

  private CUgraphExec record(Runnable work) {
    CUgraph graph = new CUgraph();
    Driver.check(
        cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
    int ended;
    try {
      work.run();
    } finally {
      ended = cuStreamEndCapture(stream, graph);
    }
    Driver.check(ended);
    CUgraphExec ready = new CUgraphExec();
    int result = cuGraphInstantiate(ready, graph, 0);
    cuGraphDestroy(graph);
    Driver.check(result);
    return ready;
  }
}
