package dev.procession.ejb.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a caller believes about the thing that it changes: HTTP's {@code If-Match} and {@code
 * If-None-Match}. It is checked under the lock that the change holds, so a stale page or a repeated
 * request changes nothing.
 *
 * @param match the thing must have one of these versions, unless there are none
 * @param noneMatch the thing must have none of these versions
 */
public record Precondition(Set<String> match, Set<String> noneMatch) {
  /** Stands for every version, and so for the thing's existence. */
  public static final String ANY = "*";

  /** Always holds. */
  public static final Precondition NONE = new Precondition(Set.of(), Set.of());

  private static final int VERSION_LENGTH = 20;

  /** The version of a thing that consists of these parts, each taken as its text. */
  public static String versionOf(@Nullable Object... parts) {
    Hasher hasher = Hashing.sha256().newHasher();
    for (Object part : parts) {
      String text = String.valueOf(part);
      hasher.putInt(part == null ? -1 : text.length()).putString(text, UTF_8);
    }
    return hasher.hash().toString().substring(0, VERSION_LENGTH);
  }

  /**
   * Refuses a change that was meant for another state of a thing.
   *
   * @param version the thing's present one, or null if it does not exist
   * @param thing the beginning of a sentence, such as "The user 'ann'"
   * @throws StaleChangeException if this does not hold
   */
  public void check(@Nullable String version, String thing) {
    check(version, version != null, thing);
  }

  /** Like {@link #check(String, String)}, for a part that has the version of its whole. */
  public void check(@Nullable String version, boolean exists, String thing) {
    if (!match.isEmpty() && !includes(match, version, exists)) {
      throw new StaleChangeException(
          "%s has %s meanwhile, so nothing was done"
              .formatted(thing, version == null ? "gone" : "changed"));
    }
    if (includes(noneMatch, version, exists)) {
      throw new StaleChangeException(thing + " exists already, so nothing was done");
    }
  }

  private static boolean includes(Set<String> versions, @Nullable String version, boolean exists) {
    return version != null && ((exists && versions.contains(ANY)) || versions.contains(version));
  }
}
