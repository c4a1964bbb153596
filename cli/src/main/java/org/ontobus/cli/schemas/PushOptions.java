package org.ontobus.cli.schemas;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.broker.evolution.Push;
import org.ontobus.ontology.Schemas;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Which files a push brings and takes away. */
final class PushOptions {
    @Parameters(
            paramLabel = "PATH",
            description = "A file or folder of schemas. The files that they include or name go along.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--schemas", paramLabel = "PATH", description = "The same as PATH.")
    List<Path> schemas = new ArrayList<>();

    @Option(
            names = "--remove",
            paramLabel = "FILE",
            description = "Take away a file that the node has, by its name in 'schema list --files'.")
    List<String> remove = new ArrayList<>();

    @Option(names = "--exact", description = "Take away all of the node's files that are not among those given.")
    boolean exact;

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    CommandLine.Model.CommandSpec command;

    boolean isEmpty() {
        return paths.isEmpty() && schemas.isEmpty() && remove.isEmpty();
    }

    Push push(String owner, boolean force, boolean anyOwner, List<Push.Document> events) {
        if (isEmpty()) {
            throw new ParameterException(command.commandLine(), "Missing required parameter: 'PATH'");
        }
        Schemas files =
                Schemas.read(Stream.concat(paths.stream(), schemas.stream()).toList());
        return new Push(files.files(), remove, exact, owner, force, anyOwner, events);
    }
}
