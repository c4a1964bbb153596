package org.ontobus.cli.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "remove",
        header = {"Example:", "  ontobus rule remove rising", ""},
        description = {
            "Remove rules from a running node, with their state.",
            "The types that a rule has declared stay for as long as a subscription or another rule uses them."
        },
        sortOptions = false)
final class RuleRemoveCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "NAME", arity = "1..*", description = "A rule's name, or its file's.")
    List<String> names = new ArrayList<>();

    @Mixin
    NodeOption node;

    RuleRemoveCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return new RuleReports(terminal).print(node.api().removeRules(names));
    }
}
