package org.ontobus.broker;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Grants;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Passwords;
import org.ontobus.broker.access.Users;
import org.ontobus.broker.artemis.Broker;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.sharing.Guards;
import org.ontobus.broker.sharing.MixtureRelay;
import org.ontobus.broker.storage.MixtureStore;
import org.ontobus.broker.storage.RoleStore;
import org.ontobus.ontology.problems.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins a node's users, if it has any, to its other parts, and follows their file. */
final class Admitting implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Admitting.class);
    private static final Duration LOOKING = Duration.ofSeconds(1);
    final Logins logins;

    /** What other nodes must prove. Without a secret of its own, a node with users would let anyone in as a node. */
    final String secret;

    private final @Nullable Users users;
    private @Nullable ScheduledExecutorService thread;
    private @Nullable Guards guards;

    Admitting(Node.Builder settings) {
        AccessSettings access = settings.access;
        users = access.users == null ? null : new Users(access.users, access.jaas, settings.ticker);
        logins = users == null ? Logins.OPEN : users;
        secret = users != null && settings.secret.isEmpty() ? Passwords.invent() : settings.secret;
    }

    /** Before the grid is started. */
    void join(Broker broker, Broker.Services services, Grid grid) {
        guards = new Guards(grid, users == null ? null : users.digest());
        // Also without users, since the node may have some later.
        MixtureRelay.join(services.router().mixtures(), new MixtureStore(broker.journal()), grid.board());
        if (users == null) {
            return;
        }
        RoleStore roles = new RoleStore(broker.journal());
        users.resolveBy(services.router().subscriptions()::foresight);
        users.recall(roles.load(), roles::save);
        users.listen(services.interests().owners());
        services.interests().owners().watch(users::heed);
        users.listen(new Users.Listener() {
            @Override
            public void rightsChanged(String name, Grants now) {
                services.router().subscriptions().noteChange();
            }

            @Override
            public void loggedOut(String name) {
                broker.disconnect(name);
            }
        });
        warnings(services).forEach(LOG::warn);
        thread = Threads.single("users");
        Threads.repeat(thread, LOOKING, this::reload);
    }

    synchronized void reload() {
        if (users != null && guards != null && users.reload()) {
            guards.update(users.digest());
        }
    }

    /** Where the other nodes' users are not this one's. */
    List<String> disagreements() {
        return guards == null ? List.of() : guards.warnings();
    }

    List<String> warnings(Broker.Services services) {
        if (users == null) {
            return List.of();
        }
        Stream<String> orphans = services.router().subscriptions().owners().stream()
                .filter(owner -> !users.knows(owner))
                .map(
                        owner -> "the subscriptions of " + Problem.printable(owner)
                                + " get no events, since there is no such user; they keep their backlogs until they are removed");
        return Stream.concat(users.warnings().stream(), orphans).toList();
    }

    @Override
    public void close() {
        if (thread != null) {
            Threads.stop(thread);
        }
    }
}
