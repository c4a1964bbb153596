package org.ontobus.cli.schemas;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.evolution.Breakage;
import org.ontobus.broker.evolution.Impact;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.evolution.OntologyDiff;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.subscription.SubscriptionFile;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "diff",
        header = {"Example:", "  ontobus schema diff gauge.xsd", "  ontobus schema diff schemas-old/ schemas/", ""},
        description = {
            "Say whether a change of schemas is compatible, and what it would break.",
            "With two paths and no --node, it compares them offline, the old one first. Otherwise it asks the node what adding them would do. It exits with 1 on a break."
        },
        sortOptions = false)
final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    PushOptions files;

    @Mixin
    NodeOption node;

    @Option(
            names = "--subscriptions",
            paramLabel = "FILE",
            description = "Offline, the subscriptions to check: id TAB type TAB filter.")
    @Nullable
    Path subscriptions;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Reviews reviews = new Reviews(terminal);
        if (files.paths.size() == 2
                && node.url == null
                && files.schemas.isEmpty()
                && files.remove.isEmpty()
                && !files.exact) {
            OntologyDiff diff = new OntologyDiff(load(files.paths.get(0)), load(files.paths.get(1)));
            diff.after().warnings().forEach(terminal::warning);
            List<Breakage> broken =
                    subscriptions == null ? List.of() : Impact.of(diff, records(subscriptions, diff.before()));
            reviews.print(diff.changes(), broken);
            return reviews.verdict(diff.changes(), broken);
        }
        if (subscriptions != null) {
            throw new ParameterException(
                    command.commandLine(), "--subscriptions goes with two paths and no --node; a node checks its own");
        }
        Review review = node.api().review(files.push("", true, true, List.of()));
        reviews.print(review);
        return reviews.verdict(review.changes(), review.broken());
    }

    private static Ontology load(Path path) {
        return Schemas.read(List.of(path)).compile();
    }

    private static Map<String, SubscriptionRecord> records(Path path, Ontology ontology) {
        SubscriptionFile file = SubscriptionFile.read(path, ontology, Limits.WIDEST);
        if (!file.errors().isEmpty()) {
            throw new RefusedException(file.errors());
        }
        Map<String, SubscriptionRecord> records = new HashMap<>();
        file.rows().forEach((row, filter) -> {
            String xpath = file.xpaths().getOrDefault(row, "");
            String selector = xpath.isBlank() ? "" : "XPATH " + Escapes.singleQuoted(xpath);
            records.put(
                    records.containsKey(row.id()) ? row.id() + " on line " + row.line() : row.id(),
                    new SubscriptionRecord(
                            "",
                            filter.type().iri(),
                            "",
                            selector,
                            filter.resolution(),
                            filter.format().toString()));
        });
        return records;
    }
}
