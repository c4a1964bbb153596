package org.ontobus.ontology.loading;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.syntax.Text;

/** Gathers schema files from the disk: those named, those in named folders, and those that they refer to. */
public final class SchemaFinder {
    private static final Set<String> EXTENSIONS =
            Set.of("xsd", "ttl", "nt", "n3", "rdf", "rdfs", "owl", "jsonld", "xml");
    private static final List<String> ATTACHING = List.of("xslt", "sparql", "context");
    private static final int MAX_BYTES = 64 << 20;

    private final Map<Path, SchemaFile> found = new LinkedHashMap<>();

    private SchemaFinder() {}

    public static List<SchemaFile> find(List<Path> paths) {
        SchemaFinder finder = new SchemaFinder();
        for (Path path : paths) {
            if (!Files.isDirectory(path)) {
                finder.add(path, false);
                continue;
            }
            List<Path> files = Folders.list(path).stream()
                    .filter(SchemaFinder::hasSchemaExtension)
                    .toList();
            if (files.isEmpty()) {
                throw new RefusedException(Problem.of(Code.BAD_SCHEMA, "the folder holds no schema")
                        .withAllowed("files that end in "
                                + EXTENSIONS.stream().sorted().collect(joining(", .", ".", "")))
                        .in(path.toString()));
            }
            files.forEach(file -> finder.add(file, true));
        }
        return List.copyOf(finder.found.values());
    }

    private void add(Path path, boolean inFolder) {
        Path identity = path.toAbsolutePath().normalize();
        if (found.containsKey(identity)) {
            return;
        }
        // One spelling for a file however it was named, so that references between files meet.
        Path here = Path.of("").toAbsolutePath();
        String name = (identity.startsWith(here) ? here.relativize(identity) : identity)
                .toString()
                .replace('\\', '/');
        SchemaFile file = new SchemaFile(name, new SchemaFile(name, "").naming(() -> text(path)));
        Outline outline = Outline.of(file);
        if (outline.kind() == Outline.Kind.OTHER_XML && inFolder) {
            return;
        }
        found.put(identity, file);
        Stream<String> locations = outline.kind() == Outline.Kind.RDF
                ? attachments(file)
                : outline.references().stream().map(Outline.Reference::location);
        locations
                .filter(location -> !location.isEmpty() && !Names.hasScheme(location) && location.indexOf(0) < 0)
                .map(location -> Path.of(file.sibling(location)))
                .filter(Files::isRegularFile)
                .forEach(target -> add(target, false));
    }

    private static Stream<String> attachments(SchemaFile file) {
        if (ATTACHING.stream().noneMatch(file.text()::contains)) {
            return Stream.empty();
        }
        Statements statements = new Statements(List.of(file), new Report());
        return ATTACHING.stream()
                .flatMap(name -> statements.with("ob:" + name).stream())
                .map(Stated::text);
    }

    private static String text(Path path) {
        byte[] bytes = Folders.read(path, MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new RefusedException(Code.TOO_LARGE, "a schema file may have at most " + MAX_BYTES + " bytes");
        }
        return Text.decode(bytes, null, warning -> {});
    }

    private static boolean hasSchemaExtension(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return EXTENSIONS.contains(name.substring(name.lastIndexOf('.') + 1));
    }
}
