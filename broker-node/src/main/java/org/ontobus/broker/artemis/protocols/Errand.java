package org.ontobus.broker.artemis.protocols;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.reader.MessageUtil;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Escapes;

/**
 * What a client is having done on the present thread. Artemis' protocols check a selector by a parser that is not ours, or have no place
 * for one, and they lose the reason for a refusal. So they are shown no selector, and it passes them by here, as the reason does on its way
 * back.
 */
public final class Errand {
    private static final ThreadLocal<@Nullable Errand> CURRENT = new ThreadLocal<>();

    /** By address. */
    final Map<String, String> selectors = new HashMap<>();

    /** The addresses whose subscriptions need not outlive the node. */
    final Set<String> fleeting = new HashSet<>();

    /** Whether the event that is being published is to be kept for later subscribers. */
    boolean retain;

    /** Whether its client could be told of a refusal only by losing the connection, and with it the events that follow. */
    boolean deaf;

    private final Listener listener;

    /** Hears of a refusal, and gives what Artemis is to be thrown in its place. */
    interface Listener {
        ActiveMQException refused(String address, ActiveMQException refusal);
    }

    private Errand(Listener listener) {
        this.listener = listener;
    }

    static Errand begin(Listener listener) {
        Errand errand = new Errand(listener);
        CURRENT.set(errand);
        return errand;
    }

    static void end() {
        CURRENT.set(null);
    }

    /** Gives a subscription's queue, which is about to be made, what its client has asked for. */
    public static void complete(QueueConfiguration queue) {
        Errand errand = CURRENT.get();
        if (errand != null) {
            String address = queue.getAddress().toString();
            String selector = errand.selectors.getOrDefault(address, "");
            queue.setFilterString(selector.isEmpty() ? null : selector);
            if (errand.fleeting.contains(address)) {
                queue.setDurable(false);
            }
        }
    }

    /** A subscription's selector as a protocol is to see it, which has been shown none: none if it is the one asked for. */
    public static @Nullable SimpleString shown(SimpleString address, @Nullable SimpleString selector) {
        Errand errand = CURRENT.get();
        String wanted = errand == null ? null : errand.selectors.get(address.toString());
        if (wanted == null) {
            return selector;
        }
        return wanted.equals(Objects.toString(selector, "")) ? null : SimpleString.of("TRUE");
    }

    /** What to throw for a refused event or subscription. */
    public static ActiveMQException refused(String address, ActiveMQException refusal) {
        Errand errand = CURRENT.get();
        return errand == null ? refusal : errand.listener.refused(address, refusal);
    }

    /** Whether a refusal is better kept from Artemis. */
    public static boolean isDeaf() {
        Errand errand = CURRENT.get();
        return errand != null && errand.deaf;
    }

    public static boolean retains() {
        Errand errand = CURRENT.get();
        return errand != null && errand.retain;
    }

    /** The same, without what a connection of this name has published. */
    static String notFrom(String selector, String connection) {
        return both(selector, MessageUtil.CONNECTION_ID_PROPERTY_NAME + " <> " + Escapes.singleQuoted(connection));
    }

    static String both(String left, String right) {
        return left.isBlank() ? right : right.isBlank() ? left : "(" + left + ") AND " + right;
    }
}
