package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine;

/** The command, for tests in other packages. */
public final class Program {
    private Program() {}

    public static int run(Terminal terminal, List<String> arguments) {
        return Main.run(terminal, arguments.toArray(String[]::new));
    }

    /** The parser of these arguments, or with none, of all commands. */
    public static CommandLine parser(List<String> arguments) {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        return Main.commandLine(
                new Terminal(InputStream.nullInputStream(), nowhere, nowhere), arguments.toArray(String[]::new));
    }
}
