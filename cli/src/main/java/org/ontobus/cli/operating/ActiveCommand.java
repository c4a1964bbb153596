package org.ontobus.cli.operating;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.cli.shell.Values;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "active",
        header = {"Example:", "  ontobus active Hazard --filter \"/*[severity = 'Severe']\"", ""},
        description = {"List the events that are in force, on all nodes.", "It exits with 1 if a node is left out."},
        sortOptions = false)
public final class ActiveCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "0..1",
            paramLabel = "TYPE",
            description = "A type, perhaps with a channel, as in Hazard.eu.# (default: all).")
    String topic = "";

    @Option(names = "--filter", paramLabel = "XPATH", description = "Only the events that this selects.")
    String filter = "";

    @Option(names = "--selector", paramLabel = "SQL", description = "Only the events that this JMS selector selects.")
    String selector = "";

    @Option(
            names = "--format",
            paramLabel = "F",
            description =
                    "Print the events themselves: as jsonld (one line an event), turtle, ntriples, rdfxml, hermes or ecco.")
    @Nullable
    Format format;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "List at most so many, the oldest first (default: ${DEFAULT-VALUE}).")
    int limit = 100;

    @Option(names = "--json", description = "Print the node's answer as JSON.")
    boolean json;

    @Mixin
    NodeOption node;

    private ActiveCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new ActiveCommand(terminal)).addSubcommand(new Cancel(terminal));
    }

    @Override
    public Integer call() {
        String[] segments = topic.replaceFirst("^events(\\.|$)", "").split("\\.", 2);
        ActiveEvents.Found found = node.api()
                .active(new ActiveEvents.Query(
                        segments[0],
                        segments.length > 1 ? segments[1] : "",
                        terms(),
                        Objects.toString(format, ""),
                        limit));
        if (json) {
            terminal.json(found);
        } else if (format != null) {
            found.events().forEach(row -> terminal.result(row.body().stripTrailing()));
        } else if (!found.events().isEmpty()) {
            table(found.events()).forEach(terminal::result);
        }
        if (!json) {
            int listed = found.events().size();
            terminal.err()
                    .println(Words.count(found.matching(), "active event")
                            + (listed < found.matching() ? ", of which " + listed + " listed (see --limit)" : "")
                            + (found.errors() > 0 ? "; the filter or the format failed on " + found.errors() : ""));
        }
        found.missing().forEach(reason -> terminal.error(Problem.printable("left out: " + reason)));
        return found.missing().isEmpty() ? Exit.DONE : Exit.REFUSED;
    }

    private String terms() {
        String xpath = "ob_xpath = " + Escapes.singleQuoted(filter);
        return filter.isBlank() ? selector : selector.isBlank() ? xpath : xpath + " AND (" + selector + ")";
    }

    private static List<String> table(List<ActiveEvents.Row> rows) {
        return TextTable.lines(
                List.of("ID", "TYPE", "CHANNEL", "PUBLISHER", "NODE", "TIME", "EXPIRES"),
                rows.stream()
                        .map(row -> List.of(
                                row.id(),
                                Names.localName(row.type()),
                                row.channel(),
                                row.publisher(),
                                row.node(),
                                row.time(),
                                row.expires())));
    }

    @Command(
            name = "cancel",
            header = {"Example:", "  ontobus active cancel urn:example:warning:17", ""},
            description = {
                "Cancel an event, whoever has published it.",
                "The subscriptions that follow it get the cancellation."
            },
            sortOptions = false)
    static final class Cancel implements Callable<Integer> {
        private final Terminal terminal;

        @Parameters(paramLabel = "ID", description = "Its ob_id, or that of the event which it was mapped from.")
        String id = "";

        @Option(names = "--force", description = "Also if no node that answers has it as active.")
        boolean force;

        @Mixin
        NodeOption node;

        Cancel(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() {
            ActiveEvents.Cancelled done = node.api().cancel(new ActiveEvents.Cancel(id, force));
            terminal.result("cancelled " + Words.count(done.events(), "active event") + " by " + done.cancellation());
            return Exit.DONE;
        }
    }
}
