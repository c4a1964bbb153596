package org.ontobus.cli.serving;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "config",
        header = {"Example:", "  ontobus config check node.yaml", ""},
        description = "Check a node's configuration file.",
        synopsisSubcommandLabel = "COMMAND")
public final class ConfigCommand {
    private ConfigCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new ConfigCommand()).addSubcommand(new Check(terminal));
    }

    @Command(
            name = "check",
            header = {"Example:", "  ontobus config check node.yaml", ""},
            description = {
                "Tell whether a node would start with this file.",
                "It reads the schemas, rules, users, secrets and certificates that the file names. It opens no port and writes nothing, so the node may be running."
            })
    static final class Check implements Callable<Integer> {
        private final Terminal terminal;

        @Parameters(paramLabel = "FILE", description = "The file, as for 'ontobus serve --config'.")
        Path file;

        Check(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() {
            ServeCommand serve = new ServeCommand(terminal);
            CommandLine line = Values.register(new CommandLine(serve));
            line.parseArgs();
            ConfigFile.apply(file, line.getCommandSpec());
            if (serve.data == null) {
                terminal.warning(Problem.of(Code.BAD_CONFIGURATION, "it has no key data, so --data must be given")
                        .in(file.toString()));
            }
            serve.builder(Objects.requireNonNullElse(serve.data, Path.of(".")))
                    .check()
                    .forEach(terminal::warning);
            terminal.result(file + " is valid");
            return Exit.DONE;
        }
    }
}
