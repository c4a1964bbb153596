package org.ontobus.cli.schemas;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        header = {"Example:", "  ontobus schema import samples/flood/schemas/gauge.xsd > gauge.ttl", ""},
        description = "Print an XSD as Turtle, with OWL classes and SHACL shapes, to edit and load in its place.")
final class ImportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "XSD",
            arity = "1..*",
            description = "The schema; then any files that it imports by URL, since nothing is fetched.")
    List<Path> paths = List.of();

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        ImportedSchema imported = ImportedSchema.of(Schemas.read(paths));
        imported.warnings().forEach(terminal::warning);
        terminal.result(imported.turtle());
        return 0;
    }
}
