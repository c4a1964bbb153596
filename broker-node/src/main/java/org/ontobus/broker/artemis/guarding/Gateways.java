package org.ontobus.broker.artemis.guarding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.routing.QueueNames;
import org.ontobus.ontology.events.Digest;

/**
 * Decides which connections are gateways, and so may give events their identity. One names its mesh in its client id. On a
 * node with users, the user's rights then say what it may carry. On any other, it declares itself by its user name, and from beyond
 * loopback must prove that it has the grid's secret.
 */
public final class Gateways {
    public static final String USER = "ontobus-gateway";

    private Gateways() {}

    /** Throws if a session that claims to be a gateway's may not be made. {@code from} is as Artemis prints an address. */
    public static void admit(@Nullable String user, @Nullable String password, String from, String secret)
            throws ActiveMQException {
        if (USER.equals(user) && !isLoopback(from) && !proves(password, secret)) {
            throw new ActiveMQSecurityException(
                    "a gateway on another machine needs the grid's secret; give it with --secret-file");
        }
    }

    /** Null unless the session is a gateway's. */
    public static @Nullable String meshOf(@Nullable ServerSession session) {
        return session == null || (session.getValidatedUser() == null && !USER.equals(session.getUsername()))
                ? null
                : QueueNames.meshOf(Objects.requireNonNullElse(
                        session.getRemotingConnection().getClientID(), ""));
    }

    private static boolean isLoopback(String from) {
        return from.replaceFirst("^.*/", "").matches("(127\\.\\d+\\.\\d+\\.\\d+|\\[?(0:0:0:0:0:0:0:1|::1)]?):\\d+");
    }

    /** The digest is not the one that nodes show each other, so whoever overhears it cannot pose as a node. */
    private static boolean proves(@Nullable String password, String secret) {
        return password != null
                && !secret.isEmpty()
                && MessageDigest.isEqual(
                        password.getBytes(UTF_8),
                        new Digest().add(USER).add(secret).hex(64).getBytes(UTF_8));
    }
}
