package org.ontobus.cli.rules;

import java.util.concurrent.Callable;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        header = {"Example:", "  ontobus rule list", ""},
        description = {"List a running node's rules.", "'ontobus status' shows their clocks and counts."},
        sortOptions = false)
final class RuleListCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    NodeOption node;

    @Option(names = "--json", description = "Print the node's answer as JSON.")
    boolean json;

    RuleListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        RulesStatus status = node.api().rules();
        if (json) {
            terminal.json(status);
        } else {
            new RuleReports(terminal).list(status);
        }
        return Exit.DONE;
    }
}
