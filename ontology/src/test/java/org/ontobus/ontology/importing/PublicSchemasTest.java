package org.ontobus.ontology.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.riot.Lang;
import org.apache.jena.shacl.Shapes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Graphs;
import org.ontobus.testing.Shared;

class PublicSchemasTest {
    @ParameterizedTest
    @CsvSource({
        "cap, CAP-v1.1.xsd", "cap, CAP-v1.2.xsd", "cot, CoT-Base-Event.xsd", "epcis, 1.2/EPCglobal-epcis-1_2.xsd",
        "epcis, 2.0/EPCglobal-epcis-2_0.xsd", "epcis, 2.0/EPCglobal-epcis-masterdata-2_0.xsd",
                "quakeml, QuakeML-1.2.xsd", "siri, siri.xsd"
    })
    void aRealSchemaAndItsImportJudgeRealFilesAsLibxml2DoesAndLoseNothing(String family, String schema)
            throws Exception {
        Path folder = Shared.path("data/" + family);
        Path xsd = folder.resolve("schema/" + schema);
        Imports imports = Imports.of(Schemas.read(List.of(xsd)));
        imports.assertSameBothWays();

        List<Ontology> strict = imports.bothWays(Imports.STRICT);
        Reference reference = Reference.of(xsd);
        Shapes shapes = Shapes.parse(Graphs.parse(imports.turtle(), Lang.TURTLE));
        List<String[]> verdicts = Files.readAllLines(folder.resolve("VALID.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[3].equals("schema/" + schema))
                .toList();
        assertThat(verdicts).isNotEmpty();
        for (String[] row : verdicts) {
            String document = Text.decode(Files.readAllBytes(folder.resolve(row[0])), null, warning -> {});
            boolean valid = row[1].equals("valid");
            for (Ontology ontology : strict) {
                List<Problem> errors = Imports.errors(ontology, document);
                assertThat(errors.isEmpty())
                        .as("%s is %s: %s", row[0], row[1], errors)
                        .isEqualTo(valid);
            }
            if (valid) {
                Event event = Fixtures.event(strict.get(1), document);
                assertThat(Format.JSONLD.write(event))
                        .isEqualTo(Format.JSONLD.write(Fixtures.event(strict.get(0), document)));
                Reference.assertConforms(shapes, event);
                reference.assertSurvivesRdf(strict.get(1), document, row[0].hashCode());
            }
        }
    }

    @Test
    void aMisorderedAlertIsDeliveredWithAWarning() throws IOException {
        Imports cap = Imports.of(Schemas.read(List.of(Shared.path("data/cap/schema/CAP-v1.2.xsd"))));
        byte[] alert = Files.readAllBytes(Shared.path("data/cap/events/capparselib-sweden.xml"));

        for (Ontology ontology : cap.bothWays()) {
            EventReader.Result result = Fixtures.reader(ontology).read(alert);
            assertThat(result.events()).hasSize(1);
            assertThat(result.warnings()).extracting(Problem::code).contains(Code.OUT_OF_ORDER);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fig07-hermes.xml", "fig11-ecco.xml"})
    void ourOwnXmlIsStrictlyValidThoughItsNamesAreTheSharedOnes(String figure) throws IOException {
        List<SchemaFile> files = new ArrayList<>(
                Schemas.read(List.of(Shared.path("data/paper/schemas"))).files());
        Event event = Fixtures.reader(new Schemas(files).compile())
                .read(Files.readAllBytes(Shared.path("data/paper/events/" + figure)))
                .events()
                .get(0);
        files.add(new SchemaFile("strict.ttl", Imports.STRICT));
        Ontology strict = new Schemas(files).compile();

        for (Format format : List.of(Format.ECCO, Format.HERMES)) {
            String xml = format.write(event);
            assertThat(xml.split("=\"urn:ontobus:core#\"", -1)).as(xml).hasSizeLessThanOrEqualTo(3);
            assertThat(Imports.errors(strict, xml))
                    .as(xml)
                    .allMatch(problem -> problem.code() == Code.DATE_TIME_FOR_DATE);
        }
    }
}
