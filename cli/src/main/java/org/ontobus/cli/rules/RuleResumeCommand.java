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
        name = "resume",
        header = {"Example:", "  ontobus rule resume rising", ""},
        description = {
            "Start suspended rules again.",
            "They start empty, and do not see the events that they have missed. Of a partitioned rule, the partitions that are not suspended go on."
        },
        sortOptions = false)
final class RuleResumeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "NAME", arity = "1..*", description = "A rule's name, or its file's.")
    List<String> names = new ArrayList<>();

    @Mixin
    NodeOption node;

    RuleResumeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return new RuleReports(terminal).print(node.api().resumeRules(names));
    }
}
