package org.ontobus.cli.serving;

import java.nio.file.Path;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine;

/** Reads a configuration file as {@code serve} does, and starts nothing. */
public final class Configurations {
    private Configurations() {}

    public static void read(Path file) {
        CommandLine command = Values.register(new CommandLine(new ServeCommand(Terminal.system())));
        command.parseArgs();
        ConfigFile.apply(file, command.getCommandSpec());
    }
}
