package org.ontobus.ontology;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.loading.SchemaCompiler;
import org.ontobus.ontology.loading.SchemaFinder;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.SchemaFile;

/**
 * A set of schema files, held in memory, that compiles to an ontology without touching the disk again.
 *
 * @param files in the order in which they load
 */
public record Schemas(@ApiStatus.Internal List<SchemaFile> files) {
    /** None but the core ontology, which is always there. */
    public static final Schemas NONE = new Schemas(List.of());

    public Schemas {
        files = List.copyOf(files);
    }

    /**
     * Reads files and folders of XSD, Turtle, RDF/XML, JSON-LD and Hermes type messages, along with the files beside
     * them that an XSD includes or imports.
     *
     * @throws RefusedException if one cannot be read
     */
    public static Schemas read(List<Path> paths) {
        return new Schemas(SchemaFinder.find(paths));
    }

    /** Throws a {@link RefusedException} with the file, line and reason, if the schemas are wrong. */
    public Ontology compile() {
        return compileOn(SchemaCompiler.CORE);
    }

    /** With another release's {@link Ontology#core}, which gives that one's version. For the other modules, and no part of the API. */
    @ApiStatus.Internal
    public Ontology compileOn(String core) {
        return withinStack(() -> new Ontology(core, this, new Report(), false));
    }

    /** What is irregular in the files, as far as can be told even if they do not compile. */
    @ApiStatus.Internal
    public List<Problem> warnings() {
        Report report = new Report();
        try {
            return withinStack(() -> new Ontology(SchemaCompiler.CORE, this, report, true))
                    .warnings();
        } catch (RefusedException e) {
            return report.warnings();
        }
    }

    /** Xerces and Jena follow definitions by recursion, as we do, and have no limit of their own. */
    static <T> T withinStack(Supplier<T> loading) {
        try {
            return loading.get();
        } catch (StackOverflowError e) {
            throw new RefusedException(
                    Code.TOO_DEEP, "the schemas' definitions nest too deeply, or one is a part of itself");
        }
    }
}
