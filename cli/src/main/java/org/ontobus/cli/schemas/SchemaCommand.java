package org.ontobus.cli.schemas;

import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "schema",
        header = {"Example:", "  ontobus schema import samples/flood/schemas/gauge.xsd > gauge.ttl", ""},
        description = "Import, check and export schemas, and change those of a running node.",
        synopsisSubcommandLabel = "COMMAND")
public final class SchemaCommand {
    private SchemaCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new SchemaCommand())
                .addSubcommand(new ImportCommand(terminal))
                .addSubcommand(new CheckCommand(terminal))
                .addSubcommand(new ExportCommand(terminal))
                .addSubcommand(new AddCommand(terminal))
                .addSubcommand(new ListCommand(terminal))
                .addSubcommand(new DiffCommand(terminal))
                .addSubcommand(new RollbackCommand(terminal))
                .addSubcommand(new ResendCommand(terminal));
    }
}
