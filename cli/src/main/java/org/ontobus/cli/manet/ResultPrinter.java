package org.ontobus.cli.manet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.manet.Aggregation;
import org.ontobus.manet.Peer;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine.Option;

/** The aggregate queries that a peer asks, and the printing of their results. */
final class ResultPrinter {
    @Option(
            names = "--aggregate",
            paramLabel = "QUERY",
            description =
                    "Ask the mesh a query such as 'SELECT AVG(metres) FROM Reading EVERY 30s', or those in a file, and print a line of JSON each epoch. Repeat it for more.")
    List<String> arguments = new ArrayList<>();

    @Option(names = "--epochs", paramLabel = "N", description = "End when each query has given this many results.")
    @Nullable
    Integer epochs;

    /** Throws an {@link IllegalArgumentException} if the options do not go together. */
    Queries queries() {
        if (epochs != null && (arguments.isEmpty() || epochs < 1)) {
            throw new IllegalArgumentException(
                    arguments.isEmpty()
                            ? "--epochs needs --aggregate"
                            : "--epochs is " + epochs + ", but must be at least 1");
        }
        return Queries.read(arguments);
    }

    /** Completes when enough are printed or nobody reads them, and with false if a query turns out to be wrong. */
    CompletableFuture<Boolean> ask(Peer peer, Queries queries, Terminal terminal) {
        if (queries.isEmpty()) {
            return CompletableFuture.completedFuture(true);
        }
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        Set<String> complete = new HashSet<>();
        Aggregation aggregation = peer.aggregate(queries, result -> {
            if (!complete.contains(result.query())) {
                terminal.result(Problem.printable(result.json()));
            }
            if (epochs != null && result.epoch() + 1 >= epochs) {
                complete.add(result.query());
            }
            if (!terminal.flush() || complete.size() == queries.each().size()) {
                finished.complete(true);
            }
        });
        var unused = aggregation.checked().exceptionally(wrong -> {
            finished.complete(false);
            return null;
        });
        return finished.whenComplete((right, fault) -> aggregation.close());
    }
}
