package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Thinning;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.testing.Fixtures;

class ThinLinksTest {
    private static final String TYPES = """
            ex:Report a owl:Class . ex:text rdfs:domain ex:Report . ex:title rdfs:domain ex:Report ; owl:equivalentProperty ex:caption ; ob:preferred true . \
            ex:level rdfs:domain ex:Report ; rdfs:range xsd:int .
            """;

    @Test
    void blocksAreReadWithoutAWarning() {
        Ontology ontology = Fixtures.ontology(TYPES + """
                ex:Report ob:thin [ ob:property ex:text ; ob:maxChars 80 ; ob:summary ex:caption ], [ ob:keep ( ex:text ex:level ) ] .""");
        EventType report = ontology.type("Report");
        TypeSystem types = ontology.typeSystem();

        assertThat(ontology.warnings()).isEmpty();
        assertThat(ontology.thinLinks().of(report))
                .isEqualTo(Map.of(
                        types.property("urn:ex#text"), new Thinning.Shorten(80, types.property("urn:ex#title"))));
        assertThat(ontology.thinLinks().kept(report))
                .extracting(Object::toString)
                .containsOnly("urn:ex#text", "urn:ex#level");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ex:Reprot ob:thin [ ob:keep ex:text ]                                   | ob:thin is said of something that is no type
            ex:Report ob:thin true                                                  | ob:thin needs a block in brackets
            ex:Report ob:thin [ ob:maxChars 9 ]                                     | ob:thin needs a block in brackets
            ex:Report ob:thin [ ob:property 'text' ; ob:omit true ]                 | names a property by its IRI
            ex:Report ob:thin [ ob:property ex:text ; ob:omit 'yes' ]               | ob:omit needs true or false
            ex:Report ob:thin [ ob:property ex:text ; ob:gray true ]                | ob:thin has no such word
            ex:Report ob:thin [ ob:property ex:text ; ob:maxChars 1.5 ]             | ob:maxChars needs a whole number
            ex:Report ob:thin [ ob:property ex:text ; ob:maxPoints 4 ]              | 5 or more
            ex:Report ob:thin [ ob:property ex:text ; ob:maxChars 8, 9 ]            | ob:maxChars is said twice
            ex:Report ob:thin [ ob:property ex:text ; ob:omit true ; ob:grey true ] | ob:grey does not go with ob:omit
            ex:Report ob:thin [ ob:property ex:level ; ob:maxChars 9 ]              | level holds xsd:int
            ex:Report ob:thin [ ob:property ex:level ; ob:keep ex:text ]            | level holds a value
            ex:Report ob:thin [ ob:property ex:title ; ob:summary ex:caption ]      | its own ob:summary
            ex:Report ob:thin [ ob:property ex:title ], [ ob:property ex:caption ; ob:omit true ] | in another way, at schema0:2
            """)
    void aMistakeIsRefusedWithItsPlace(String statement, String message) {
        Problem problem = Fixtures.refusal(() -> Fixtures.ontology(TYPES + statement + " ."));

        assertThat(problem.message()).contains(message);
        assertThat(problem.file() + ":" + problem.line()).isEqualTo("schema0:2");
    }

    @Test
    void aMisspeltPropertyAndAWordOutsideABlockAreWarnedOf() {
        List<Problem> warnings = Fixtures.ontology(TYPES + """
                ex:Report ob:thin [ ob:property ex:txet ; ob:omit true ] .
                ex:text ob:maxChars 80 .""").warnings();

        assertThat(warnings)
                .extracting(each -> each.line() + ": " + each.message())
                .containsExactly(
                        "2: ob:thin names <urn:ex#txet>, which is no declared property",
                        "3: ob:maxChars is not applied here");
        assertThat(warnings.get(0).allowed()).startsWith("text");
    }
}
