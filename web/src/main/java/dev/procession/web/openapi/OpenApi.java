package dev.procession.web.openapi;

import static java.lang.annotation.RetentionPolicy.RUNTIME;

import jakarta.ws.rs.core.MediaType;
import java.lang.annotation.Retention;

/** What a route's method tells the {@link ApiDocument}, beyond its path, role and return type. */
public interface OpenApi {
  /** What the route does. */
  @Retention(RUNTIME)
  @interface Summary {
    String value();
  }

  /**
   * Its parameters and headers, by their keys in openapi.yaml. Every other query parameter is
   * refused. A route that answers with a page takes {@code paging} without saying so.
   */
  @Retention(RUNTIME)
  @interface Takes {
    String[] value();
  }

  /** The request's body, by its key in openapi.yaml. */
  @Retention(RUNTIME)
  @interface Body {
    String value();
  }

  /** The answer of a method that returns a {@code Response}, whose type does not show it. */
  @Retention(RUNTIME)
  @interface Answers {
    /** The type of the JSON, if there is any. */
    Class<?> value() default void.class;

    /** Whether the answer is a page of such values. */
    boolean paged() default false;

    String status() default "2XX";

    String description() default "";

    String mediaType() default MediaType.APPLICATION_JSON;
  }
}
