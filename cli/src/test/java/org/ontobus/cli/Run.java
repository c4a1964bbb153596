package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** One run of the command, in this process. */
public record Run(int status, String out, String err) {
    static final String SCHEMAS = "../samples/flood/schemas";
    static final String EVENTS = "../samples/flood/events";
    static final String REFUSED = "../samples/flood/refused";

    public static Run of(Object... arguments) {
        return withInput("", arguments);
    }

    /** All commands, as picocli knows them. */
    public static CommandSpec commands() {
        CommandLine root = new CommandLine(CommandSpec.create().name("ontobus"));
        Main.commands(Terminal.system()).forEach((name, command) -> root.addSubcommand(name, command.get()));
        return root.getCommandSpec();
    }

    public static Run withInput(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, false, UTF_8),
                new PrintStream(err, true, UTF_8));
        int status =
                Main.run(terminal, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
