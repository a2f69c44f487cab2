package dev.procession.engine.chain;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.procession.api.chain.Rejected;
import java.lang.System.Logger;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;

/**
 * Calls into one plug-in with its class loader as the thread's, and says where it failed.
 *
 * @param line where the file names the plug-in
 * @param description the plug-in's name and chain, for messages
 */
record PluginCall(int line, String description, Class<?> pluginClass) {
  static final Logger LOG = System.getLogger("dev.procession.chains");

  /** A method of the life cycle. */
  interface Action {
    void run() throws Exception;
  }

  /** Whatever fails is logged as an error, and thrown as a {@link ChainException}. */
  <T> T call(String step, Callable<T> call) {
    try {
      return withClassLoader(call);
    } catch (Throwable thrown) {
      Throwable failure =
          thrown instanceof InvocationTargetException
              ? requireNonNullElse(thrown.getCause(), thrown)
              : thrown;
      String reason =
          thrown instanceof NoSuchMethodException || thrown instanceof IllegalAccessException
              ? "Expected a public class with the public constructor " + thrown.getMessage()
              : Rejected.reasonOf(failure);
      String message =
          "%s:%d: %s failed in %s: %s"
              .formatted(Connectivity.FILE, line, description, step, reason);
      LOG.log(ERROR, message, failure instanceof IllegalArgumentException ? null : failure);
      throw new ChainException(message);
    }
  }

  void run(String step, Action action) {
    call(
        step,
        () -> {
          action.run();
          return true;
        });
  }

  /** A failure here keeps nothing else from being shut down. */
  void shutDown(Action shutdown) {
    try {
      run("shutdown", shutdown);
    } catch (ChainException logged) {
      // There is nothing left to stop.
    }
  }

  <T> T withClassLoader(Callable<T> call) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(pluginClass.getClassLoader());
    try {
      return requireNonNull(call.call(), "The plug-in returned null");
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
