package org.ontobus.cli.rules;

import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "rule",
        header = {"Example:", "  ontobus rule check --schemas samples/flood/schemas samples/flood/rules", ""},
        description = "Check, test and replay rules, and change those of a running node.",
        synopsisSubcommandLabel = "COMMAND")
public final class RuleCommand {
    private RuleCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new RuleCommand())
                .addSubcommand(new RuleCheckCommand(terminal))
                .addSubcommand(new RuleTestCommand(terminal))
                .addSubcommand(new RuleReplayCommand(terminal))
                .addSubcommand(new RuleAddCommand(terminal))
                .addSubcommand(new RuleListCommand(terminal))
                .addSubcommand(new RuleShowCommand(terminal))
                .addSubcommand(new RuleRemoveCommand(terminal))
                .addSubcommand(new RuleResumeCommand(terminal));
    }
}
