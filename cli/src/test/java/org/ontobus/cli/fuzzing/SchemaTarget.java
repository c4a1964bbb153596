package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

/** Loads a schema file, and reads an order by what it compiles to. */
final class SchemaTarget implements Target {
    private final String vocabulary = Fixtures.PREFIXES + Seeds.schema("ontology", "Sales", "ex:Sale a owl:Class");
    private final boolean mappings;

    private SchemaTarget(boolean mappings) {
        this.mappings = mappings;
    }

    /** Turtle beside the orders' XSD: mappings, lives, OWL and SHACL. */
    static Target mappings() {
        return new SchemaTarget(true);
    }

    /** XSD, which is also imported, and the other kinds of schema file. */
    static Target xsd() {
        return new SchemaTarget(false);
    }

    @Override
    public List<byte[]> seeds() {
        if (mappings) {
            return Seeds.of(List.of(
                    Seeds.literals("ontology", "MappingTest|ProgramsTest")
                            .flatMap(String::lines)
                            .filter(line -> line.matches("(ex|ob):\\w+ [\"'\\[].*"))
                            .map(line -> "[] a ob:Mapping ; ob:from shop:order ; ob:to ex:Sale ;\n"
                                    + line.split(" +=> ", 2)[0] + " ."),
                    Seeds.like(
                            "(?s)\\A[^%|]*shop:[^%|]* \\.\\s*\\z",
                            Seeds.literals(
                                    "ontology",
                                    "LivesTest|ReasoningTest|ShapesTest|ChecksTest|ThinLinksTest|ProgramsTest"))));
        }
        return Seeds.of(List.of(
                Stream.of(Fixtures.ORDER_XSD),
                Seeds.files("samples", ".*\\.xsd|depot\\.xml|.*\\.context\\.json").stream(),
                Seeds.like(
                                "\\A<xs:(element|simpleType|complexType|group|attribute)",
                                Seeds.literals("ontology", "FeaturesTest|XmlValidationTest|SchemaLoadingTest"))
                        .map(Fixtures::xsd),
                Seeds.like("\"Feature", Seeds.literals("ontology", "BoundaryFilesTest"))));
    }

    @Override
    public void run(byte[] input) {
        String text = new String(input, UTF_8);
        Schemas schemas = new Schemas(
                mappings
                        ? List.of(
                                new SchemaFile("order.xsd", Fixtures.ORDER_XSD),
                                new SchemaFile("fuzzed.ttl", vocabulary + text))
                        : List.of(new SchemaFile("fuzzed", text)));
        Ontology ontology = schemas.compile();
        ontology.types().stream()
                .filter(type -> !type.iri().startsWith(Names.CORE))
                .forEach(ontology::jsonSchema);
        Oracle.accepts(() -> Fixtures.reader(ontology).read(Shop.ORDER).events().forEach(Oracle::assertWritten));
        if (!mappings) {
            String turtle = ImportedSchema.of(schemas).turtle();
            Oracle.must(
                    "the imported schema",
                    () -> new Schemas(List.of(new SchemaFile("imported.ttl", turtle))).compile());
        }
    }
}
