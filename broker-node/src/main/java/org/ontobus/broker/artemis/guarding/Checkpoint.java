package org.ontobus.broker.artemis.guarding;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.remoting.impl.netty.CoreFrameWithSizeLimitDecoder;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.security.SecurityStore;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.jaas.UserPrincipal;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.clustering.Doorkeeper;
import org.ontobus.broker.artemis.protocols.MqttOwners;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/**
 * Stands in for Artemis' security on a node with users, and so is asked on every protocol. Artemis' own knows no owners of queues,
 * and would go on answering from its caches after a right is taken away.
 */
public final class Checkpoint implements SecurityStore {
    private final ActiveMQServer server;
    private final Logins logins;
    private final Permits permits;
    private final Doorkeeper doorkeeper;
    private final LongAdder admitted = new LongAdder();
    private final LongAdder turnedAway = new LongAdder();
    private final LongAdder allowed = new LongAdder();
    private final LongAdder denied = new LongAdder();

    public Checkpoint(ActiveMQServer server, Logins logins, Doorkeeper doorkeeper) {
        this.server = server;
        this.logins = logins;
        this.doorkeeper = doorkeeper;
        permits = new Permits(server);
    }

    /** Another node may do all. */
    public User userOf(@Nullable SecurityAuth auth) {
        if (auth instanceof ServerSession session && session.getValidatedUser() != null) {
            String name = session.getValidatedUser();
            return Doorkeeper.isNodes(name) ? User.ANYONE : logins.named(name);
        }
        return auth == null
                ? User.NOBODY
                : login(auth.getUsername(), auth.getPassword(), auth.getRemotingConnection())
                        .orElse(User.NOBODY);
    }

    /** Whoever has last logged in on it. */
    User userOf(RemotingConnection connection) {
        javax.security.auth.Subject subject = connection.getSubject();
        return subject == null
                ? User.NOBODY
                : subject.getPublicCredentials(User.class).stream().findFirst().orElse(User.NOBODY);
    }

    @Override
    public String authenticate(String name, String password, RemotingConnection connection) throws ActiveMQException {
        Optional<User> user = login(name, password, connection);
        if (user.isEmpty()) {
            turnedAway.increment();
            throw new ActiveMQSecurityException(
                    name == null || name.isEmpty()
                            ? "this node has users; log in with a name and a password"
                            : "the name or the password is wrong, or too many wrong ones were tried in the last minute");
        }
        if (connection != null) {
            if (MqttOwners.isAnothers(server, connection, name)) {
                throw denial(user.get(), "use this client id, which is another user's");
            }
            connection.setSubject(new javax.security.auth.Subject(
                    true, Set.of(new UserPrincipal(name)), Set.of(user.get()), Set.of()));
            liftFrameLimit(connection);
        }
        admitted.increment();
        return name;
    }

    @Override
    public String authenticate(String name, String password, RemotingConnection connection, String domain)
            throws ActiveMQException {
        return authenticate(name, password, connection);
    }

    @Override
    public void check(SimpleString address, CheckType act, SecurityAuth auth) throws ActiveMQException {
        check(address, null, act, auth);
    }

    @Override
    public void check(SimpleString address, @Nullable SimpleString queue, CheckType act, SecurityAuth auth)
            throws ActiveMQException {
        if (!hasPermission(address, queue, act, auth)) {
            denied.increment();
            throw denial(
                    userOf(auth),
                    act.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " on " + address
                            + (queue == null || queue.equals(address) ? "" : ", for the queue " + queue));
        }
        allowed.increment();
    }

    /** Artemis takes 4 KiB in a frame before a login and 128 KiB after it, but any size on a node without users. */
    private static void liftFrameLimit(RemotingConnection connection) {
        connection.setAuthenticated();
        if (connection.getTransportConnection() instanceof NettyConnection netty) {
            CoreFrameWithSizeLimitDecoder.setFrameSizeLimit(netty.getChannel(), 0);
        }
    }

    static ActiveMQSecurityException denial(User user, String deed) {
        return new ActiveMQSecurityException(
                Problem.of(Code.FORBIDDEN, user.name() + " may not " + deed).toString());
    }

    @Override
    public boolean hasPermission(SimpleString address, @Nullable SimpleString queue, CheckType act, SecurityAuth auth) {
        User user = userOf(auth);
        if (user.equals(User.ANYONE) || user.equals(User.NOBODY)) {
            return user.equals(User.ANYONE);
        } else if (auth instanceof ServerSession session
                && act == CheckType.SEND
                && Gateways.meshOf(session) != null
                && !user.mayAny(Right.GATEWAY)) {
            return false;
        }
        return permits.allows(
                user,
                act,
                CompositeAddress.extractAddressName(address),
                queue == null ? null : CompositeAddress.extractQueueName(queue));
    }

    @Override
    public boolean isSecurityEnabled() {
        return true;
    }

    @Override
    public void setSecurityEnabled(boolean enabled) {
        throw new UnsupportedOperationException("a node with users always checks them");
    }

    @Override
    public void stop() {
        // It holds nothing.
    }

    @Override
    public javax.security.auth.Subject getSessionSubject(SecurityAuth auth) {
        return auth.getRemotingConnection().getSubject();
    }

    @Override
    public long getAuthenticationSuccessCount() {
        return admitted.sum();
    }

    @Override
    public long getAuthenticationFailureCount() {
        return turnedAway.sum();
    }

    @Override
    public long getAuthorizationSuccessCount() {
        return allowed.sum();
    }

    @Override
    public long getAuthorizationFailureCount() {
        return denied.sum();
    }

    private Optional<User> login(
            @Nullable String name, @Nullable String password, @Nullable RemotingConnection connection) {
        return Doorkeeper.isNodes(name)
                ? Optional.of(User.ANYONE).filter(unused -> doorkeeper.isPassword(password))
                : logins.login(name, password, connection == null ? "" : String.valueOf(connection.getRemoteAddress()));
    }
}
