package org.ontobus.benchmarks.endtoend;

import java.nio.file.Path;
import java.util.List;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.broker.Node;

/** A broker, or two that are linked, and the way the subscribers filter. */
enum Contestant {
    /** The ceiling: one subscriber gets everything. */
    ARTEMIS_UNFILTERED,
    /** Selectors on the content of the event. */
    ONTOBUS,
    /** Selectors on message properties, into which the publisher copies the values. */
    ARTEMIS_SELECTORS,
    /** The ceiling across a hop: one subscriber on another broker of a cluster gets everything. */
    ARTEMIS_CLUSTER,
    /** Selectors on the content, with the subscribers on another node. */
    ONTOBUS_GRID;

    /** Brokers on free loopback ports, and the addresses at which the publisher and the subscribers connect. */
    record Running(String publisher, String subscribers, List<AutoCloseable> brokers) {
        void stop() throws Exception {
            for (AutoCloseable broker : brokers) {
                broker.close();
            }
        }
    }

    boolean filters() {
        return this != ARTEMIS_UNFILTERED && this != ARTEMIS_CLUSTER;
    }

    boolean needsProperties() {
        return this == ARTEMIS_SELECTORS;
    }

    Running start(Path data) throws Exception {
        if (this != ONTOBUS && this != ONTOBUS_GRID) {
            return this == ARTEMIS_CLUSTER ? PlainArtemis.cluster(data) : PlainArtemis.alone(data);
        }
        Node first = node(data, "a").start();
        Node last = this == ONTOBUS ? first : node(data, "b").peer(first.url()).start();
        return new Running(first.url(), last.url(), List.of(first, last));
    }

    static Node.Builder node(Path data, String name) {
        return Node.builder(data.resolve(name))
                .name(name)
                .registrar("a")
                .schemas(Resources.schemas(Contestant.class, "order.xsd"))
                .port(0)
                .httpPort(0);
    }
}
