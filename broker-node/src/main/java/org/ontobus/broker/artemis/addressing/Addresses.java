package org.ontobus.broker.artemis.addressing;

import org.apache.activemq.artemis.api.core.SimpleString;
import org.ontobus.broker.artemis.paging.Spools;

/** The addresses that are ours. All others are plain Artemis. */
public final class Addresses {
    public static final SimpleString REJECTED = SimpleString.of("ontobus.rejected");
    public static final SimpleString DEAD = SimpleString.of("ontobus.dead");

    public static final SimpleString WAITING = SimpleString.of("ontobus.waiting");
    public static final SimpleString LATE = SimpleString.of("ontobus.late");
    public static final SimpleString INTERESTS = SimpleString.of("ontobus.interests");
    public static final SimpleString ONTOLOGY = SimpleString.of("ontobus.ontology");
    public static final SimpleString MESHES = SimpleString.of("ontobus.meshes");
    /** No queue, but the name under which the journal keeps the marks of the meshes' events. */
    public static final SimpleString MARKS = SimpleString.of("ontobus.rules.marks");

    public static final SimpleString INBOX = SimpleString.of("ontobus.rules.inbox");
    public static final SimpleString LOGS = SimpleString.of("ontobus.rules.logs");

    public static final SimpleString QUERY_INBOX = SimpleString.of("ontobus.queries.inbox");
    public static final SimpleString QUERY_STORE = SimpleString.of("ontobus.queries.store");
    public static final SimpleString LETTERS = SimpleString.of("ontobus.lifecycle.letters");
    public static final SimpleString HELD = SimpleString.of("ontobus.lifecycle.held");
    public static final SimpleString RETAINED = SimpleString.of("ontobus.lifecycle.retained");

    private static final SimpleString OF_QUERIES = SimpleString.of("ontobus.queries");
    private static final SimpleString LIFECYCLE = SimpleString.of("ontobus.lifecycle");
    private static final SimpleString RULES = SimpleString.of("ontobus.rules");
    private static final SimpleString EVENTS = SimpleString.of("events");
    private static final SimpleString QUERIES = SimpleString.of("queries");
    private static final SimpleString ONTOBUS = SimpleString.of("ontobus");

    private static final SimpleString INTERNAL = SimpleString.of("$.artemis.internal");

    private static final SimpleString SPOOLS = SimpleString.of(Spools.NAMES);

    private Addresses() {}

    /** Whether it is routed by the index. The rows of queries are events too. */
    public static boolean isEvents(SimpleString address) {
        return isUnder(address, EVENTS) || isUnder(address, QUERIES);
    }

    /** Whether only the node itself may send there. */
    public static boolean isReserved(SimpleString address) {
        return isUnder(address, ONTOBUS) || isUnder(address, QUERIES) || isUnder(address, INTERNAL);
    }

    /** Whether only the node itself may use it in any way. */
    public static boolean isOfRules(SimpleString address) {
        return isUnder(address, RULES) || isUnder(address, OF_QUERIES);
    }

    /** Whether its own store never pages. The waiting events are all looked at when the ontology changes. */
    public static boolean staysInMemory(SimpleString address) {
        return isEvents(address) || WAITING.equals(address) || RETAINED.equals(address);
    }

    /** Whether it is a link's, the sorter's or that of the waiting events, or names a page store. */
    public static boolean isOfBacklogs(SimpleString address) {
        return isUnder(address, INTERNAL)
                || isUnder(address, SPOOLS)
                || isUnder(address, WAITING)
                || isUnder(address, LIFECYCLE);
    }

    private static boolean isUnder(SimpleString address, SimpleString root) {
        if (!address.startsWith(root)) {
            return false;
        }
        int end = root.length();
        return address.length() == end
                || address.charAt(end) == '.'
                || (address.length() > end + 1 && address.charAt(end) == ':' && address.charAt(end + 1) == ':');
    }
}
