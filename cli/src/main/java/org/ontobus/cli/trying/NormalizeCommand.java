package org.ontobus.cli.trying;

import java.util.concurrent.Callable;
import java.util.function.Function;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.PublishedAs;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "normalize",
        header = {"Example:", "  ontobus normalize --schemas samples/flood/schemas samples/flood/events", ""},
        description = "Read and validate events, and print them as a subscriber gets them.",
        sortOptions = false)
public final class NormalizeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--format",
            paramLabel = "F",
            description =
                    "jsonld (the default; one line an event), turtle, ntriples, rdfxml, hermes, ecco or original.")
    Format format = Format.JSONLD;

    @Mixin
    PublishedAs published;

    @Mixin
    SchemaOptions schemas;

    @Mixin
    EventFiles events;

    public NormalizeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Function<byte[], EventReader.Result> reader = published.reader(schemas, schemas.load(terminal));
        return events.forEach(terminal, schemas.eventBytes, (name, document) -> {
            EventReader.Result result = reader.apply(document);
            result.warnings().forEach(warning -> terminal.warning(warning.in(name)));
            if (format == Format.ORIGINAL) {
                terminal.out().writeBytes(document);
            } else {
                result.events().stream().map(format::write).toList().forEach(terminal::result);
            }
        });
    }
}
