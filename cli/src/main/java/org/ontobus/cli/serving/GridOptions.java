package org.ontobus.cli.serving;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Option;

/** The options by which a node takes part in a grid. */
final class GridOptions {
    @Option(
            names = "--peer",
            converter = Values.Address.class,
            paramLabel = "HOST:PORT",
            description = "Another node's JMS port, to form a grid with. Repeat it for more.")
    List<String> peers = new ArrayList<>();

    @Option(
            names = "--chain",
            description = "Pass events on between this node's neighbours, instead of having them link to each other.")
    boolean chain;

    @Option(
            names = "--registrar",
            paramLabel = "NAME",
            description = "The node that orders the grid's changes of schemas, rules and members.")
    String registrar = "";

    @Option(
            names = "--advertise",
            converter = Values.Address.class,
            paramLabel = "HOST:PORT",
            description = "Where other nodes reach this one, if that is not where it listens.")
    @Nullable
    String advertised;

    @Option(
            names = "--stuck-after",
            paramLabel = "TIME",
            converter = Values.Period.class,
            description = "How long a link's backlog may stand still before /health turns bad (default: 15s).")
    @Nullable
    Duration stuckAfter;

    void apply(Node.Builder builder) {
        Optional.ofNullable(stuckAfter).ifPresent(builder::stuckAfter);
        peers.forEach(builder::peer);
        builder.chain(chain).registrar(registrar);
        Optional.ofNullable(advertised).ifPresent(builder::advertise);
    }
}
