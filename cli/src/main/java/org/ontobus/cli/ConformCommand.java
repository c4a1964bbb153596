package org.ontobus.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "conform", hidden = true)
final class ConformCommand implements Callable<Integer> {
    private final Terminal terminal;

    ConformCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        terminal.error("this command is not built");
        return Main.WRONG_USAGE;
    }
}
