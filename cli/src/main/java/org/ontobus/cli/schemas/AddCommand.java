package org.ontobus.cli.schemas;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "add",
        header = {"Example:", "  ontobus schema add gauge.xsd gauge-mapping.ttl --dry-run readings/", ""},
        description = {
            "Add schemas to a running node, or replace their earlier versions.",
            "No event is lost, and the node keeps them across restarts. A breaking change is refused unless forced."
        },
        sortOptions = false)
final class AddCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    PushOptions files;

    @Mixin
    NodeOption node;

    @Mixin
    OwnerOptions owner;

    @Option(names = "--force", description = "Make the change even if it breaks something.")
    boolean force;

    @Option(
            names = "--dry-run",
            paramLabel = "EVENT",
            arity = "0..*",
            description = "Change nothing, but show what would change, also for these events: files, folders or -.")
    @Nullable
    List<String> dryRun;

    AddCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return dryRun == null
                ? new Reviews(terminal).outcome(node.api().push(files.push(owner.name, force, owner.any, List.of())))
                : rehearse(new ArrayList<>(dryRun));
    }

    private int rehearse(List<String> events) {
        if (files.isEmpty() && !events.isEmpty()) {
            takeSchemasFrom(events);
        }
        List<Push.Document> documents = new ArrayList<>();
        EventFiles eventFiles = new EventFiles();
        eventFiles.arguments = events;
        int read = eventFiles.forEach(
                terminal, ApiJson.MAX_REQUEST_BYTES, (name, body) -> documents.add(new Push.Document(name, body)));
        Review review = node.api().review(files.push(owner.name, force, owner.any, documents));
        Reviews reviews = new Reviews(terminal);
        reviews.print(review);
        reviews.verdict(review.changes(), review.broken());
        reviews.refusals(review);
        long refused = review.events().stream()
                .filter(trial -> !trial.refusedAfter().isEmpty())
                .count();
        terminal.result("dry run: the node stays at revision " + review.revision()
                + (documents.isEmpty()
                        ? ""
                        : "; " + refused + " of " + Words.count(documents.size(), "file") + " would be refused"));
        return review.refusals().isEmpty() && refused == 0 ? read : Exit.REFUSED;
    }

    /** Where all arguments follow the option, the XSD files among them are the schemas, or else the first is. */
    private void takeSchemasFrom(List<String> arguments) {
        List<String> schemas = arguments.stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".xsd"))
                .toList();
        for (String name : schemas.isEmpty() ? List.of(arguments.get(0)) : schemas) {
            files.paths.add(Path.of(name));
            arguments.remove(name);
        }
    }
}
