package org.ontobus.cli.messaging;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.LifeOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "subscribe",
        header = {"Example:", "  ontobus subscribe Hazard --filter '/Hazard[severity=Severe]' --format turtle", ""},
        description = "Print the events of a type and its subtypes as they come.",
        sortOptions = false)
public final class SubscribeCommand implements Callable<Integer> {
    private static final int RETRY_MS = 500;

    private final Terminal terminal;
    private boolean subscribed;
    private long printed;

    @Parameters(
            paramLabel = "TYPE",
            description =
                    "A type's name, such as Hazard or flood:Hazard. BaseEvent gets everything, and queries.NAME the rows of a query.")
    String type;

    @Mixin
    BrokerOptions broker;

    @Option(names = "--filter", paramLabel = "XPATH", description = "Only the events that this selects.")
    String filter = "";

    @Option(names = "--sparql", paramLabel = "ASK", description = "Only the events of which this query is true.")
    String sparql = "";

    @Option(names = "--selector", paramLabel = "SQL", description = "Only the events that this JMS selector takes.")
    String sql = "";

    @Mixin
    LifeOptions lives;

    @Option(
            names = "--format",
            paramLabel = "F",
            description =
                    "jsonld (the default; one line an event), turtle, ntriples, rdfxml, hermes, ecco or original.")
    Format format = Format.JSONLD;

    @Option(
            names = "--durable",
            paramLabel = "NAME",
            description =
                    "Keep events under this name while away, and wait for a node that restarts. Coming back with another type, filter, format or option discards them.")
    @Nullable
    String durable;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "Stop after this many events.")
    @Nullable
    Integer count;

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description =
                    "Also keep each event's original, properties and arrival time in this file, for 'rule replay'.")
    @Nullable
    Path record;

    public SubscribeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        for (Client client = connect(); ; client = reconnect()) {
            try {
                print(client);
                return Exit.DONE;
            } catch (RefusedException e) {
                if (durable == null || !subscribed || !client.hasFailed()) {
                    throw e;
                }
                Problem lost = e.problems().get(0);
                terminal.warning(lost.saying(lost.message() + "; trying again"));
            } finally {
                client.close();
            }
        }
    }

    private Client connect() {
        return broker.connect(durable == null ? null : "ontobus-" + durable);
    }

    private Client reconnect() throws InterruptedException {
        while (true) {
            Thread.sleep(RETRY_MS);
            try {
                return connect();
            } catch (RefusedException e) {
                if (e.code() != Code.UNAVAILABLE) {
                    throw e;
                }
            }
        }
    }

    private void print(Client client) {
        // To subscribe anew would undo what an operator has done, or hide that the node has lost its data.
        if (subscribed && durable != null && !client.hasSubscription(durable)) {
            throw new RefusedException(Code.UNAVAILABLE, "the node no longer has the subscription " + durable);
        }
        String topic = type.matches("(?s)(events|queries)(\\..*)?") ? type : "events." + type;
        try (Recording recording =
                record == null ? null : new Recording(record, durable != null, InstantSource.system(), terminal)) {
            // The originals come first, so that every event that is printed has one.
            String twin = durable == null ? null : durable + " originals";
            if (recording != null && format != Format.ORIGINAL) {
                recording.takeOriginalsFrom(client.poll(topic, selector(Format.ORIGINAL), twin));
            } else if (twin != null) {
                client.unsubscribe(twin);
            }
            Client.Subscription subscription = client.subscribe(topic, selector(format), durable);
            terminal.err().println("subscribed to " + Problem.printable(topic));
            subscribed = true;
            for (; count == null || printed < count; printed++) {
                Client.Received event = subscription.next();
                if (recording != null) {
                    recording.add(event);
                }
                terminal.out().writeBytes(event.body());
                if (format == Format.JSONLD) {
                    terminal.out().print('\n');
                }
                // Acknowledged only once it is out, so that a closed pipe leaves it to a durable subscription.
                if (!terminal.flush()) {
                    break;
                }
                event.acknowledge();
            }
        }
    }

    private String selector(Format wanted) {
        StringJoiner terms = new StringJoiner(" AND ");
        if (!filter.isBlank()) {
            terms.add("ob_xpath = " + Escapes.singleQuoted(filter));
        }
        if (!sparql.isBlank()) {
            terms.add("ob_sparql = " + Escapes.singleQuoted(sparql));
        }
        if (!sql.isBlank()) {
            terms.add("(" + sql + ")");
        }
        if (!lives.selector().isEmpty()) {
            terms.add(lives.selector());
        }
        if (wanted != Format.JSONLD) {
            terms.add("ob_format = '" + wanted + "'");
        }
        return terms.toString();
    }
}
