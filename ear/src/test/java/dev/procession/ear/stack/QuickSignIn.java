package dev.procession.ear.stack;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Endpoint;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * Stores passwords with fewer iterations than the real hash has, which takes longer than most
 * tests. Users that a test makes through the API or a page keep the real number.
 */
public final class QuickSignIn {
  private static final int ITERATIONS = 4096;
  private static final int BITS = 512;
  private static final byte[] SALT = new byte[16];

  private QuickSignIn() {}

  /** For {@code admin}, before the first connection, since the broker remembers a user's hash. */
  public static Stack at(Stack stack) {
    store(
        stack.rig(),
        stack.rig().server().api(),
        "UPDATE user_account SET hash = ?, salt = ?, iterations = ? WHERE name = ?");
    return stack;
  }

  /** Makes a viewer, and returns false if the name is taken. */
  static boolean add(Rig rig, Endpoint user) {
    return store(
        rig,
        user,
        """
        INSERT INTO user_account (hash, salt, iterations, name, role) VALUES (?, ?, ?, ?, 'viewer')
        ON CONFLICT DO NOTHING
        """);
  }

  private static boolean store(Rig rig, Endpoint user, String sql) {
    PBEKeySpec key = new PBEKeySpec(user.password().toCharArray(), SALT, ITERATIONS, BITS);
    try (Connection database = rig.connect();
        PreparedStatement statement = database.prepareStatement(sql)) {
      byte[] hash =
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512").generateSecret(key).getEncoded();
      statement.setString(1, Base64.getEncoder().encodeToString(hash));
      statement.setString(2, Base64.getEncoder().encodeToString(SALT));
      statement.setInt(3, ITERATIONS);
      statement.setString(4, user.user());
      return statement.executeUpdate() == 1;
    } catch (GeneralSecurityException | SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
