package org.stipple.formats;

import java.util.concurrent.CompletableFuture;

/**
 * Work for when the program is told to end, as by Ctrl-C, before this is closed. Closing it after
 * that waits for the end, so that no failure which the work has caused is reported.
 */
public final class OnExit implements AutoCloseable {
  private final Thread hook;

  public OnExit(Runnable work) {
    hook = new Thread(work);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      new CompletableFuture<Void>().join();
    }
  }
}
