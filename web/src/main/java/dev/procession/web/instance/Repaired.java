package dev.procession.web.instance;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * An instance after a repair.
 *
 * @param result what came of it, in words
 * @param warning the result again, if the instance is still parked
 */
public record Repaired(
    @JsonUnwrapped InstanceDetails details, String result, @Nullable String warning) {

  /** {@code computed} says whether the instance has been computed again since the repair. */
  static Repaired of(InstanceDetails details, boolean computed) {
    InstanceAnswer instance = details.instance();
    JsonNode fault = instance.fault();
    if (fault == null) {
      return new Repaired(details, instance.id() + " is " + instance.status() + ".", null);
    }
    String warning =
        computed
            ? "%s is parked again%s: %s"
                .formatted(instance.id(), where(fault), fault.path("reason").asText())
            : "The repair is recorded, but %s has yet to be computed again."
                .formatted(instance.id());
    return new Repaired(details, warning, warning);
  }

  /** Whether an event caused a fault, and can so be skipped or replaced. */
  public static boolean hasEvent(JsonNode fault) {
    return !fault.path("type").asText("").isEmpty();
  }

  /** Such as "the event Paid 17". */
  public static String eventOf(JsonNode fault) {
    return "the event " + fault.path("type").asText() + " " + fault.path("id").asText();
  }

  /** Such as ", at the event Paid 17", or empty where no event caused the fault. */
  public static String where(JsonNode fault) {
    return hasEvent(fault) ? ", at " + eventOf(fault) : "";
  }
}
