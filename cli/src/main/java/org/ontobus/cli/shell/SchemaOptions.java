package org.ontobus.cli.shell;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Limits;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of every command that loads schemas and reads events by them. */
public final class SchemaOptions {
    @Option(
            names = "--schemas",
            paramLabel = "PATH",
            description =
                    "A file or folder of XSD, Turtle, RDF/XML, JSON-LD or Hermes type messages. Repeat it for more.")
    public List<Path> paths = new ArrayList<>();

    @Option(
            names = "--max-event-bytes",
            paramLabel = "SIZE",
            converter = Values.Size.class,
            description = "The largest event (default: 16MiB).")
    public int eventBytes = Limits.DEFAULT.eventBytes();

    @Option(
            names = "--max-event-depth",
            paramLabel = "N",
            converter = Values.Depth.class,
            description = "The deepest event (default: 128).")
    int eventDepth = Limits.DEFAULT.eventDepth();

    @Option(
            names = "--max-filter-bytes",
            paramLabel = "SIZE",
            converter = Values.Size.class,
            description = "The largest filter (default: 32KiB).")
    int filterBytes = Limits.DEFAULT.filterBytes();

    @Option(
            names = "--max-filter-depth",
            paramLabel = "N",
            converter = Values.Depth.class,
            description = "The deepest filter (default: 64).")
    int filterDepth = Limits.DEFAULT.filterDepth();

    @Option(
            names = "--max-filter-work",
            paramLabel = "STEPS",
            converter = Values.Count.class,
            description = "The most work of one filter on one small event (default: 2000000).")
    int filterWork = Limits.DEFAULT.filterWork();

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    public CommandLine.Model.CommandSpec command;

    public Limits limits() {
        return new Limits(eventBytes, eventDepth, filterBytes, filterDepth, filterWork);
    }

    /** For an offline command, which has no stored schemas to fall back on. */
    public Ontology load(Terminal terminal) {
        if (paths.isEmpty()) {
            throw new ParameterException(command.commandLine(), "Missing required option: '--schemas=PATH'");
        }
        Ontology ontology = Schemas.read(paths).compile();
        ontology.warnings().forEach(terminal::warning);
        return ontology;
    }

    EventReader reader(Ontology ontology) {
        return new EventReader(ontology, limits(), InstantSource.system(), RandomIds::next);
    }
}
