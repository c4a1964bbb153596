package org.ontobus.cli.schemas;

import java.util.concurrent.Callable;
import org.ontobus.broker.evolution.Rollback;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "rollback",
        header = {"Example:", "  ontobus schema rollback", ""},
        description = {"Undo the latest push to a running node.", "Run it again to undo the one before."},
        sortOptions = false)
final class RollbackCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--to",
            paramLabel = "REVISION",
            converter = Values.Count.class,
            description = "Return to this revision of 'schema list --history' instead.")
    int to;

    @Mixin
    NodeOption node;

    @Mixin
    OwnerOptions owner;

    @Option(names = "--force", description = "Do it even if a subscription then stops working.")
    boolean force;

    RollbackCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return new Reviews(terminal).outcome(node.api().rollback(new Rollback(to, owner.name, force, owner.any)));
    }
}
