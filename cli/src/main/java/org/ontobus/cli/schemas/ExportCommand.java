package org.ontobus.cli.schemas;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        header = {"Example:", "  ontobus schema export --schemas samples/flood/schemas Hazard > hazard.schema.json", ""
        },
        description = "Print a JSON Schema of what a type's subscribers get, subtypes included.",
        sortOptions = false)
final class ExportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "TYPE", description = "The type, as in the topic events.TYPE.")
    String type = "";

    @Option(
            names = "--schemas",
            paramLabel = "PATH",
            description = "A file or folder of schemas, to work offline. Repeat it for more.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    NodeOption node;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (paths.isEmpty()) {
            terminal.result(node.api().jsonSchema(type));
        } else if (node.url != null) {
            throw new ParameterException(command.commandLine(), "give --schemas or --node, but not both");
        } else {
            Ontology ontology = Schemas.read(paths).compile();
            ontology.warnings().forEach(terminal::warning);
            terminal.result(ontology.jsonSchema(ontology.type(type)));
        }
        return Exit.DONE;
    }
}
