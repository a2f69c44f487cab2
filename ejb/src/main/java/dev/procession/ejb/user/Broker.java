package dev.procession.ejb.user;

import java.util.List;
import java.util.function.Predicate;

/** What a broker knows of its users. It reads a user once, and then remembers them. */
interface Broker {
  /** What a connection has signed in with. */
  record Login(String user, String password) {
    @Override
    public String toString() {
      return user;
    }
  }

  /** Those of the open connections from outside the server. */
  List<Login> logins();

  /** Closes connections. What they have not committed is rolled back. */
  void disconnect(Predicate<Login> whom);

  /** Drops all passwords, roles and permissions that it remembers. */
  void forgetUsers();

  /** Has it read a user ahead of their first connection. */
  void learn(String user);
}
