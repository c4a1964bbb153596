package org.ontobus.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "diff", hidden = true)
final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        terminal.error("this command is not built");
        return Main.WRONG_USAGE;
    }
}
