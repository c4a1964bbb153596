package org.ontobus.cli.rules;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.correlation.Rules;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "add",
        header = {"Example:", "  ontobus rule add samples/flood/rules", ""},
        description = {
            "Add rules to a running node, or replace those of their names.",
            "All are added, or none. A changed rule starts empty; an unchanged one, and every other, keeps its state. The node keeps them across restarts."
        },
        sortOptions = false)
final class RuleAddCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A rule's file, or a folder of them.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    NodeOption node;

    @Option(
            names = "--force",
            description = "Go on even if the types that they declare break a subscription or another rule.")
    boolean force;

    @Option(names = "--fresh", description = "Start unchanged rules empty too, under the node's present schemas.")
    boolean fresh;

    @Option(
            names = "--on",
            paramLabel = "NODE",
            split = ",",
            description =
                    "Run them on this node of the grid (default: their first type's rendezvous node). With --partition-by, name several (default: all).")
    List<String> on = new ArrayList<>();

    @Option(
            names = "--partition-by",
            paramLabel = "KEY",
            split = ",",
            description =
                    "Spread their events over the nodes by this property. Name several if their types call it differently.")
    List<String> partitionBy = new ArrayList<>();

    RuleAddCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try {
            return new RuleReports(terminal)
                    .print(node.api().addRules(new AddRules(Rules.read(paths), force, fresh, on, partitionBy)));
        } catch (RefusedException e) {
            if (e.code() != Code.BREAKING_CHANGE) {
                throw e;
            }
            terminal.errors(e);
            terminal.error(
                    "the rules' types would break something, so the node refuses them; --force adds them anyway");
            return Exit.REFUSED;
        }
    }
}
