package org.ontobus.cli.serving;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.storage.Backups;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        header = {"Example:", "  ontobus backup --data data monday.zip", ""},
        description = {"Copy a stopped node's data folder into one file.", "Only the file's owner may read it."})
public final class BackupCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--data", paramLabel = "DIR", required = true, description = "The node's data folder.")
    Path data;

    @Parameters(paramLabel = "FILE", description = "The zip file to make. It must not exist.")
    Path file;

    public BackupCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        terminal.result("saved " + inWords(Backups.save(data, file)) + " in " + file);
        return Exit.DONE;
    }

    static String inWords(Backups.Size size) {
        return size.files() + (size.files() == 1 ? " file (" : " files (") + Limit.size(size.bytes()) + ")";
    }
}
