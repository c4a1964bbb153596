package org.ontobus.ontology.loading;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.ContextFiles;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.syntax.Text;

/** Gathers schema files from the disk: those named, those in named folders, and those that they refer to. */
public final class SchemaFinder {
    private static final Set<String> EXTENSIONS =
            Set.of("xsd", "ttl", "nt", "n3", "rdf", "rdfs", "owl", "jsonld", "json", "geojson", "xml");
    private static final List<String> ATTACHING = List.of("xslt", "sparql", "context", "boundaries");
    private static final int MAX_BYTES = 64 << 20;

    private final Map<Path, SchemaFile> found = new LinkedHashMap<>();

    private final Set<Problem> problems = new LinkedHashSet<>();

    private SchemaFinder() {}

    /** If some cannot be read, the refusal also has what is wrong with each of the others. */
    public static List<SchemaFile> find(List<Path> paths) {
        SchemaFinder finder = new SchemaFinder();
        paths.forEach(path -> finder.attempt(() -> finder.addAll(path)));
        List<SchemaFile> files = List.copyOf(finder.found.values());
        if (!finder.problems.isEmpty()) {
            throw new RefusedException(ParsedFiles.problems(files, finder.problems));
        }
        return files;
    }

    private void addAll(Path path) {
        if (!Files.isDirectory(path)) {
            add(path, false);
            return;
        }
        int before = problems.size();
        boolean any = false;
        for (Path file : Folders.list(path)) {
            if (hasSchemaExtension(file)) {
                attempt(() -> add(file, true));
                any |= found.containsKey(file.toAbsolutePath().normalize());
            }
        }
        if (!any && problems.size() == before) {
            throw new RefusedException(Problem.of(Code.BAD_SCHEMA, "the folder holds no schema")
                    .withAllowed("schemas in files that end in "
                            + EXTENSIONS.stream().sorted().collect(joining(", .", ".", "")))
                    .in(path.toString()));
        }
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            problems.addAll(e.problems());
        }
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
        // Events may lie beside the schemas, so of a folder's .json files only the contexts are taken.
        if (inFolder && name.toLowerCase(Locale.ROOT).endsWith(".json") && !ContextFiles.isOnlyContext(file)) {
            return;
        }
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
                .forEach(target -> attempt(() -> add(target, false)));
    }

    private static Stream<String> attachments(SchemaFile file) {
        if (ATTACHING.stream().noneMatch(file.text()::contains)) {
            return Stream.empty();
        }
        try {
            Statements statements = new Statements(List.of(file), new Report());
            return ATTACHING.stream()
                    .flatMap(name -> statements.with("ob:" + name).stream())
                    .map(Stated::text);
        } catch (RefusedException e) {
            // It may only lack a context that is still to be found. If not, compiling reports it.
            return Stream.empty();
        }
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
