package org.ontobus.cli.serving;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.storage.Backups;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        header = {"Example:", "  ontobus restore --data data monday.zip", ""},
        description = {"Make a data folder from a backup.", "Nothing is written unless the whole backup is sound."})
public final class RestoreCommand implements Callable<Integer> {
    private final Terminal terminal;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    @Option(names = "--data", paramLabel = "DIR", description = "The folder to make. It must be missing or empty.")
    @Nullable
    Path data;

    @Option(names = "--dry-run", description = "Only check the backup.")
    boolean dryRun;

    @Parameters(paramLabel = "FILE", description = "What 'ontobus backup' has made.")
    Path file;

    public RestoreCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (dryRun) {
            terminal.result(file + " is sound, with " + BackupCommand.inWords(Backups.check(file)));
        } else if (data == null) {
            throw new ParameterException(command.commandLine(), "Missing required option: '--data=DIR'");
        } else {
            terminal.result("restored " + BackupCommand.inWords(Backups.restore(file, data)) + " to " + data);
        }
        return Exit.DONE;
    }
}
