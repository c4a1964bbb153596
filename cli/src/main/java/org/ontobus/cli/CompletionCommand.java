package org.ontobus.cli;

import java.util.concurrent.Callable;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = {"Example:", "  source <(ontobus completion)", ""},
        description = "Print a script that completes commands and options in bash and zsh.")
final class CompletionCommand implements Callable<Integer> {
    private final Terminal terminal;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    CompletionCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        terminal.result(AutoComplete.bash(command.root().name(), command.root().commandLine()));
        return Exit.DONE;
    }
}
