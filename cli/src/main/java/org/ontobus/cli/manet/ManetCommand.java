package org.ontobus.cli.manet;

import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code ontobus manet}. */
@Command(
        name = "manet",
        header = {"Example:", "  ontobus manet peer --subscribe Hazard", ""},
        description = "Run a peer or a gateway of a mobile mesh, or simulate one.",
        synopsisSubcommandLabel = "COMMAND")
public final class ManetCommand {
    private ManetCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new ManetCommand())
                .addSubcommand(new PeerCommand(terminal))
                .addSubcommand(new GatewayCommand(terminal))
                .addSubcommand(new SimulateCommand(terminal));
    }
}
