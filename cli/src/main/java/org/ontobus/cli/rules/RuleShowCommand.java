package org.ontobus.cli.rules;

import java.util.concurrent.Callable;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        header = {"Example:", "  ontobus rule show rising > rising.epl", ""},
        description = "Print the text of a running node's rule.",
        sortOptions = false)
final class RuleShowCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "NAME", description = "A rule's name, or its file's.")
    String name = "";

    @Mixin
    NodeOption node;

    RuleShowCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Exactly, so that adding it again changes nothing. */
    @Override
    public Integer call() {
        terminal.out().print(node.api().ruleFile(name).text());
        return Exit.DONE;
    }
}
