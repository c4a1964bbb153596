package org.ontobus.cli.operating;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.ontobus.broker.http.IncidentRoutes;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.cli.shell.Values;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "incidents",
        header = {"Example:", "  ontobus incidents --rule hazards", ""},
        description = {
            "List a running node's open incidents.",
            "Those that have fired come first, and of those the worst."
        },
        sortOptions = false)
public final class IncidentsCommand implements Callable<Integer> {
    private static final List<String> HEADING =
            List.of("ID", "STATE", "REVISION", "SEVERITY", "COUNT", "ACTIVE", "MUTED", "FIRST", "LAST", "KEYS");

    private final Terminal terminal;

    @Option(names = "--rule", paramLabel = "NAME", description = "Only this rule's.")
    String rule = "";

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "At most so many of each rule (default: 100).")
    int limit = 100;

    @Option(names = "--json", description = "Print the node's answer as JSON.")
    boolean json;

    @Mixin
    NodeOption node;

    public IncidentsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        IncidentRoutes.Incidents answer = node.api().incidents(rule, limit);
        if (json) {
            terminal.json(answer);
        } else if (answer.rules().isEmpty() && answer.unavailable().isEmpty()) {
            terminal.result("the node has no rule that aggregates alerts");
        } else {
            answer.rules().forEach(this::print);
        }
        answer.unavailable().forEach(reason -> terminal.warning(Problem.of(Code.UNAVAILABLE, reason)));
        return Exit.DONE;
    }

    private void print(Requests.IncidentList list) {
        terminal.result(Problem.printable(list.rule() + ": " + list.open() + " open"
                + (list.incidents().size() < list.open()
                        ? ", of which " + list.incidents().size() + " shown"
                        : "")
                + (list.clock().isEmpty() ? "" : "; its clock is at " + list.clock())));
        if (!list.incidents().isEmpty()) {
            TextTable.lines(
                            HEADING,
                            list.incidents().stream()
                                    .map(each -> List.of(
                                            each.incidentId(),
                                            each.state(),
                                            each.revision(),
                                            each.severity(),
                                            each.count(),
                                            each.active(),
                                            each.muted(),
                                            each.firstSeen(),
                                            each.lastSeen(),
                                            each.groupKey())))
                    .forEach(terminal::result);
        }
        String dropped = list.dropped().entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> count.getValue() + " "
                        + count.getKey().replaceAll("\\p{Lu}", " $0").toLowerCase(Locale.ROOT))
                .collect(joining(", "));
        if (!dropped.isEmpty()) {
            terminal.result(Problem.printable("passed over: " + dropped));
        }
    }
}
