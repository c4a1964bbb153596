package org.ontobus.ontology.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.places.BoundaryFiles;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.TypeSystem;

/** Loads each file by its kind, and compiles what they say together. */
public final class SchemaCompiler {
    private static final int VERSION_DIGITS = 12;
    private static final String CORE_FILE = "core.ttl";

    /** The text of this release's core ontology. */
    public static final String CORE = readCore();

    private SchemaCompiler() {}

    /** The types, the statements that later stages compile, and a digest of the files. */
    public record Loaded(TypeSystem types, Statements statements, String version) {}

    /** {@code core} is the text of the core ontology, which loads first. */
    public static Loaded load(String core, List<SchemaFile> files, Report report) {
        Definitions definitions = new Definitions();
        ParsedFiles parsed = ParsedFiles.of(
                Stream.concat(Stream.of(new SchemaFile(CORE_FILE, core)), files.stream())
                        .toList(),
                report);
        parsed.compiled().forEach(xsd -> XsdImport.run(xsd, definitions));
        parsed.xsds().addPrefixes(definitions);
        Statements statements = parsed.statements();
        SourceShapes.load(statements, definitions, report);
        MappingTerms.load(statements, definitions, report);
        Vocabulary.load(statements, definitions, report);
        definitions.boundaries = BoundaryFiles.load(parsed.files(Outline.Kind.BOUNDARIES), statements, report);
        HermesTypes.load(parsed.files(Outline.Kind.HERMES), parsed.xsds(), definitions, report);
        report.refuseOnErrors();

        SourceNames.warn(definitions, statements, report);
        MistypedNamespaces.warn(definitions, statements, report);
        Digest version = new Digest();
        parsed.outlines().stream()
                .map(outline -> outline.file().text())
                .sorted()
                .forEach(version::add);
        TypeSystem types = new TypeSystem(definitions, report);
        if (types.types().isEmpty() || !types.baseEvent().terms().contains(Names.CORE + "BaseEvent")) {
            throw new RefusedException(Code.BAD_SCHEMA, "the core ontology does not declare ob:BaseEvent");
        }
        return new Loaded(types, statements, version.hex(VERSION_DIGITS));
    }

    private static String readCore() {
        try (InputStream in = requireNonNull(SchemaCompiler.class.getResourceAsStream(CORE_FILE))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
