package org.ontobus.benchmarks.queries;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Scratch;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.broker.Node;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** Counts the events that leave a source whose stream ten other nodes read. All are real nodes, in this JVM. */
public final class IsoPeers {
    private static final int READERS = 10;
    private static final int EVENTS_A_SECOND = 200;
    private static final int MOST_RATE = 500;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Schemas SCHEMAS = new Schemas(
            List.of(new SchemaFile("r.ttl", "<urn:example:r#R> a <http://www.w3.org/2002/07/owl#Class> .")));

    private IsoPeers() {}

    public static Table run(Effort effort) throws Exception {
        int events = EVENTS_A_SECOND * (effort == Effort.FULL ? 30 : 3);
        int readers = effort == Effort.FULL ? READERS : 4;
        Table table = new Table(
                "iso-peers: " + events + " events, each wanted by " + readers + " other nodes",
                "Reallocation",
                "left the source",
                "an event",
                "relayed");
        for (Relief.Strategy strategy : List.of(Relief.Strategy.OFF, Relief.Strategy.ISO_PEER)) {
            Path folder = Files.createTempDirectory("ontobus-benchmark");
            List<Node> nodes = new ArrayList<>();
            try {
                Conduct conduct = Conduct.USUAL.with(Conduct.Help.SELF).with(new Relief.Terms(strategy, MOST_RATE, 10));
                while (nodes.size() <= readers) {
                    String name = nodes.isEmpty() ? "a" : "r" + nodes.size();
                    Node.Builder node = Node.builder(folder.resolve(name))
                            .name(name)
                            .registrar("a")
                            .schemas(SCHEMAS)
                            .queries(conduct)
                            .port(0)
                            .httpPort(0);
                    nodes.add((nodes.isEmpty() ? node : node.peer(nodes.get(0).url())).start());
                }
                nodes.stream()
                        .skip(1)
                        .forEach(node -> node.queries().add("q" + nodes.indexOf(node), "SELECT id FROM R"));
                publish(nodes.get(0), events);
                List<Reports.NodeStatus> statuses =
                        awaitRows(nodes.get(0), events).nodes();
                long sent = statuses.get(0).streams().sent();
                table.row(
                        strategy.toString(),
                        Table.rate((double) sent),
                        String.format(Locale.ROOT, "%.2f", (double) sent / events),
                        Table.rate((double) statuses.stream()
                                .mapToLong(node -> node.streams().relayed())
                                .sum()));
            } finally {
                nodes.forEach(Node::close);
                Scratch.delete(folder);
            }
        }
        return table.note("Every query has given one row for each event.");
    }

    private static void publish(Node source, int events) {
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(source.url());
                JMSContext context = factory.createContext()) {
            JMSProducer producer = context.createProducer();
            long startNs = System.nanoTime();
            for (int i = 0; i < events; i++) {
                LockSupport.parkNanos(startNs + i * 1_000_000_000L / EVENTS_A_SECOND - System.nanoTime());
                producer.send(context.createTopic("events.R"), "{\"id\": " + i + "}");
            }
        }
    }

    private static ContinuousQueries.Listing awaitRows(Node source, int events) throws InterruptedException {
        for (long startNs = System.nanoTime(); System.nanoTime() - startNs < PATIENCE.toNanos(); Thread.sleep(100)) {
            ContinuousQueries.Listing listing = source.queries().list();
            if (listing.nodes().get(0).streams().backlog() == 0
                    && listing.queries().stream().allMatch(query -> query.rows() == events)) {
                return listing;
            }
        }
        throw new CheckFailure("some query has given more or fewer rows than there were events");
    }
}
