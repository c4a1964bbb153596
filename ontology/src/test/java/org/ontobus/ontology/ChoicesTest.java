package org.ontobus.ontology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.testing.Fixtures;

/** A choice in an XSD binds the syntaxes that have no order too. */
class ChoicesTest {
    private static final String STRICT = "shop:r ob:validation 'strict' .";

    /** Brackets are a choice, and round ones a sequence. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "[ab]; a; ''",
                "[ab]; ab; a, b",
                "(c[ab]); cab; a, b",
                "[(ab)(cd)]; ab; ''",
                "[(ab)(cd)]; abc; a, b, c",
                "[(ab)(bc)(ca)]; ac; ''",
                "[(ab)(bc)(ca)]; abc; a, b, c",
                "([ab][cd]); ad; ''",
                "([ab][cd]); acd; c, d",
                "[a(b[cd])]; bcd; c, d",
                "([ab]a); ab; ''",
                "{ab}; ab; ''"
            })
    void aSecondBranchIsIrregular(String model, String present, String rivals) {
        String xsd = Fixtures.xsd(
                "<xs:element name='r'><xs:complexType>" + particles(model) + "</xs:complexType></xs:element>");
        Ontology ontology = Fixtures.ontology(xsd);
        List<String> names = List.of(present.split("", present.length()));
        String json =
                names.stream().map(name -> ", \"" + name + "\": 1").collect(joining("", "{\"@type\": \"r\"", "}"));
        String turtle = names.stream()
                .map(name -> "; shop:" + name + " 1")
                .collect(joining("", Fixtures.PREFIXES + "[] a shop:r ", " ."));

        for (String document : List.of(json, turtle)) {
            assertThat(Fixtures.reader(ontology).read(document).warnings())
                    .extracting(Problem::message)
                    .isEqualTo(
                            rivals.isEmpty()
                                    ? List.of()
                                    : List.of("these are in different branches of a choice: " + rivals));
        }
        if (!rivals.isEmpty()) {
            assertThatThrownBy(() -> Fixtures.reader(Fixtures.ontology(xsd, Fixtures.PREFIXES + STRICT))
                            .read(json))
                    .hasMessageContaining(rivals);
        }
    }

    private static String particles(String model) {
        return model.chars()
                .mapToObj(c -> switch (c) {
                    case '[' -> "<xs:choice>";
                    case '{' -> "<xs:choice maxOccurs='unbounded'>";
                    case ']', '}' -> "</xs:choice>";
                    case '(' -> "<xs:sequence>";
                    case ')' -> "</xs:sequence>";
                    default -> "<xs:element name='" + (char) c + "' type='xs:integer'/>";
                })
                .collect(joining());
    }
}
