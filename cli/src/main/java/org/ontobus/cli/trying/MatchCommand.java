package org.ontobus.cli.trying;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.PublishedAs;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.subscription.SubscriptionFile;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "match",
        header = {
            "Example:",
            "  ontobus match --schemas samples/flood/schemas \\",
            "    --subscriptions samples/flood/subscriptions.tsv samples/flood/events",
            ""
        },
        description = "Print which subscription gets which file, as \"id TAB file\", without a node.",
        sortOptions = false)
public final class MatchCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--subscriptions",
            paramLabel = "FILE",
            required = true,
            description =
                    "Lines of: id TAB type TAB XPath filter. The filter may be empty, and # starts a comment line.")
    Path subscriptions;

    @Mixin
    PublishedAs published;

    @Mixin
    SchemaOptions schemas;

    @Mixin
    EventFiles events;

    public MatchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Ontology ontology = schemas.load(terminal);
        SubscriptionFile file = SubscriptionFile.read(subscriptions, ontology, schemas.limits());
        file.errors().forEach(problem -> terminal.error(problem.toString()));
        file.warnings().forEach(warning -> terminal.warning(warning.in(subscriptions.toString())));
        SubscriptionIndex<SubscriptionFile.Row> index = new SubscriptionIndex<>();
        file.rows().forEach(index::add);

        Function<byte[], EventReader.Result> reader = published.reader(schemas, ontology);
        Set<String> seen = new HashSet<>();
        int status = events.forEach(terminal, schemas.eventBytes, (name, document) -> {
            if (seen.add(name)) {
                match(name, reader.apply(document), index);
            }
        });
        return file.errors().isEmpty() ? status : Exit.REFUSED;
    }

    private void match(String name, EventReader.Result result, SubscriptionIndex<SubscriptionFile.Row> index) {
        result.warnings().forEach(warning -> terminal.warning(warning.in(name)));
        List<SubscriptionFile.Row> matches = new ArrayList<>();
        for (Event event : result.events()) {
            matches.addAll(index.match(
                    new Candidate(event, schemas.limits()),
                    (row, reason) -> terminal.warning(
                            Problem.of(Code.BAD_FILTER, row.id() + " does not match, because of an error: " + reason)
                                    .in(name))));
        }
        matches.stream()
                .sorted(Comparator.comparingInt(SubscriptionFile.Row::line))
                .map(SubscriptionFile.Row::id)
                .distinct()
                .forEach(id -> terminal.result(Problem.printable(id) + "\t" + Problem.printable(name)));
    }
}
