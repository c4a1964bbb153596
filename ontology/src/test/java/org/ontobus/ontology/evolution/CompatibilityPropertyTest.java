package org.ontobus.ontology.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.testing.Fixtures;
import org.xml.sax.SAXException;

/** Holds the verdict against the reader: what is called compatible must accept every document that was valid. */
class CompatibilityPropertyTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d");
    private static final List<String> VALUES = List.of(
            "",
            "0",
            "1",
            "-1",
            "5",
            "9",
            "10",
            "300",
            "70000",
            "1.5",
            "5.25",
            "1e3",
            "x",
            "ab",
            "abc",
            "a b",
            "true",
            "2030-01-01");
    private static final List<String> TYPES = List.of(
            "string",
            "token",
            "NCName",
            "boolean",
            "date",
            "double",
            "float",
            "decimal",
            "integer",
            "int",
            "byte",
            "unsignedShort",
            "int minInclusive=1",
            "int minExclusive=1",
            "int maxInclusive=9",
            "decimal maxExclusive=9",
            "decimal maxInclusive=10",
            "double minInclusive=0",
            "decimal fractionDigits=1",
            "decimal totalDigits=2",
            "string maxLength=2",
            "string length=2",
            "string minLength=1",
            "string pattern=[a-z]+",
            "string enumeration=x enumeration=ab",
            "string enumeration=x",
            "int enumeration=5");

    @Test
    void aWiderDatatypeAdmitsEveryValue() {
        List<ValueType> types = new ArrayList<>();
        for (String type : TYPES) {
            String[] words = type.split(" ", -1);
            String facets = Stream.of(words)
                    .skip(1)
                    .map(facet -> "<xs:" + facet.replace("=", " value='") + "'/>")
                    .collect(Collectors.joining());
            String simple = "<xs:simpleType><xs:restriction base='xs:" + words[0] + "'>" + facets
                    + "</xs:restriction></xs:simpleType>";
            for (String form : List.of(
                    "%s",
                    "<xs:simpleType><xs:list>%s</xs:list></xs:simpleType>",
                    "<xs:simpleType><xs:union memberTypes='xs:date'>%s</xs:union></xs:simpleType>")) {
                Ontology ontology = ontology(
                        "<xs:sequence><xs:element name='a'>" + form.replace("%s", simple)
                                + "</xs:element></xs:sequence>",
                        "tolerant");
                types.add(Objects.requireNonNull(
                        Objects.requireNonNull(ontology.type("order").source())
                                .content()
                                .children()
                                .get(0)
                                .content()
                                .model()
                                .text()));
            }
        }
        int wider = 0;
        for (ValueType narrow : types) {
            assertThat(Widening.admitsAll(narrow, narrow)).isTrue();
            for (ValueType wide : types) {
                if (Widening.admitsAll(wide, narrow)) {
                    wider++;
                    assertThat(VALUES)
                            .as("%s within %s", narrow, wide)
                            .noneMatch(value -> narrow.check(value) != null && wide.check(value) == null);
                }
            }
        }
        assertThat(wider).isGreaterThan(4 * types.size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"tolerant", "strict"})
    void aBreakForPublishersIsFoundWhenSomeDocumentIsNewlyRefused(String mode) {
        Random random = new Random(7);
        List<Ontology> models =
                Stream.generate(() -> ontology(model(random), mode)).limit(40).toList();
        List<BitSet> valid =
                models.stream().map(CompatibilityPropertyTest::valid).toList();
        List<BitSet> accepted = models.stream()
                .map(model -> passing(document -> Fixtures.reader(model).read(document)))
                .toList();
        int compatible = 0;
        for (int before = 0; before < models.size(); before++) {
            for (int after = 0; after < models.size(); after++) {
                BitSet lost = (BitSet) valid.get(before).clone();
                lost.andNot(accepted.get(after));
                List<Change> changes = new OntologyDiff(models.get(before), models.get(after)).changes();
                boolean breaks = changes.stream().anyMatch(change -> change.breaks() == Change.Breaks.PUBLISHERS);
                compatible += breaks ? 0 : 1;

                assertThat(breaks)
                        .as(
                                "%s to %s: %s",
                                models.get(before).schemas(), models.get(after).schemas(), changes)
                        .isEqualTo(!lost.isEmpty());
            }
        }
        assertThat(compatible).isGreaterThan(2 * models.size());
    }

    private static Ontology ontology(String model, String mode) {
        return Fixtures.ontology(
                Fixtures.xsd("<xs:element name='order'><xs:complexType>" + model + "</xs:complexType></xs:element>"),
                "shop:order ob:validation '" + mode + "' .");
    }

    private static String model(Random random) {
        List<String> parts = new ArrayList<>(NAMES.stream()
                .map(name -> "<xs:element name='" + name + "' type='xs:string' minOccurs='" + random.nextInt(2) + "'/>")
                .toList());
        while (parts.size() > 1) {
            int at = random.nextInt(parts.size() - 1);
            String group = random.nextInt(3) == 0 ? "xs:choice" : "xs:sequence";
            parts.set(
                    at,
                    "<" + group + " minOccurs='" + Math.min(1, random.nextInt(4)) + "'>" + parts.get(at)
                            + parts.remove(at + 1) + "</" + group + ">");
        }
        return parts.get(0);
    }

    private static BitSet valid(Ontology ontology) {
        try {
            Validator validator = SchemaFactory.newDefaultInstance()
                    .newSchema(new StreamSource(
                            new StringReader(ontology.schemas().files().get(0).text())))
                    .newValidator();
            return passing(document -> validator.validate(new StreamSource(new StringReader(document))));
        } catch (SAXException e) {
            throw new AssertionError(e);
        }
    }

    /** Which of all the subsets of the names make a document that passes. */
    private static BitSet passing(ThrowingConsumer<String> check) {
        BitSet accepted = new BitSet();
        for (int subset = 0; subset < 1 << NAMES.size(); subset++) {
            StringBuilder content = new StringBuilder();
            for (int i = 0; i < NAMES.size(); i++) {
                content.append((subset >> i & 1) == 1 ? "<" + NAMES.get(i) + "/>" : "");
            }
            accepted.set(
                    subset, catchThrowable(() -> check.acceptThrows(Fixtures.order("", content.toString()))) == null);
        }
        return accepted;
    }
}
