package org.ontobus.broker.access;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns names into users. Safe for any thread. */
public interface Logins {
    /** Those of a node without users. */
    Logins OPEN = new Logins() {
        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public Optional<User> login(@Nullable String name, @Nullable String password, String from) {
            return Optional.of(User.ANYONE);
        }

        @Override
        public User named(String name) {
            return User.ANYONE;
        }
    };

    /** Whether there are no users, so that nobody logs in and all is allowed. */
    boolean isOpen();

    /**
     * Empty unless the password is that user's. The first check of a password takes a while, so call it on no network thread.
     *
     * @param from the client's address, for the audit log and for slowing down guesses
     */
    Optional<User> login(@Nullable String name, @Nullable String password, String from);

    /** The owner of something that outlasts a login. It may do nothing while there is no such user. */
    User named(String name);

    /** Whether there is a user of this name. */
    default boolean knows(String name) {
        return false;
    }

    /** For each type that some reader has as an exception, a stand-in who may read all else. It goes by that type's name. */
    default List<User> exceptions() {
        return List.of();
    }
}
