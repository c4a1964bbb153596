package org.ontobus.cli;

import java.util.concurrent.Callable;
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
final class NormalizeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--format",
            paramLabel = "F",
            description =
                    "jsonld (the default; one line an event), turtle, ntriples, rdfxml, hermes, ecco or original.")
    Format format = Format.JSONLD;

    @Mixin
    SchemaOptions schemas;

    @Mixin
    EventFiles events;

    NormalizeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        EventReader reader = schemas.reader(schemas.load(terminal));
        return events.forEach(terminal, schemas.eventBytes, (name, document) -> {
            EventReader.Result result = reader.read(document);
            result.warnings().forEach(warning -> terminal.warning(warning.in(name)));
            if (format == Format.ORIGINAL) {
                terminal.out().writeBytes(document);
            } else {
                result.events().stream().map(format::write).toList().forEach(terminal::result);
            }
        });
    }
}
