package dev.procession.ear.stack;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/**
 * Gives every test of a suite that has a {@link Stack} parameter the same one, since a start takes
 * many seconds. So each test uses a process of its own, and compares the server's counts by their
 * change.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag(SharedServer.TAG)
@ExtendWith(SharedServer.Resolver.class)
public @interface SharedServer {
  String TAG = "shared-server";

  /** Starts the server for the first test that needs it. */
  final class Resolver extends TypeBasedParameterResolver<Stack> {
    @Override
    public Stack resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(
              Stack.class, key -> new Stack(Certificates::trustedBy), Stack.class);
    }
  }
}
