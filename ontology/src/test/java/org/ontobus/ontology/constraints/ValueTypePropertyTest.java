package org.ontobus.ontology.constraints;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.jena.vocabulary.XSD;
import org.ontobus.ontology.Ontology;
import org.ontobus.testing.Fixtures;
import org.xml.sax.SAXException;

/** Holds our verdict on values, shortcuts and all, against the JDK's validator. */
class ValueTypePropertyTest {
    private static final List<String> TYPES = List.of(
            "xs:int'>",
            "xs:unsignedByte'>",
            "xs:positiveInteger'>",
            "xs:decimal'>",
            "xs:double'>",
            "xs:dateTime'>",
            "xs:float'><xs:minInclusive value='-1.5'/><xs:maxInclusive value='25'/>",
            "xs:decimal'><xs:minExclusive value='0'/>",
            "xs:decimal'><xs:fractionDigits value='1'/>",
            "xs:long'><xs:pattern value='\\d\\d'/>",
            "xs:byte'><xs:maxInclusive value='25'/>",
            "xs:dateTime'><xs:pattern value='.*Z'/>",
            "xs:dateTime'><xs:minInclusive value='2030-01-01T00:00:00Z'/>");
    private static final String XSD = Fixtures.xsd(IntStream.range(0, TYPES.size())
            .mapToObj(i ->
                    "<xs:element name='v%d' minOccurs='0'><xs:simpleType><xs:restriction base='%s</xs:restriction></xs:simpleType></xs:element>"
                            .formatted(i, TYPES.get(i)))
            .collect(joining(
                    "",
                    "<xs:element name='e'><xs:complexType><xs:sequence>",
                    "</xs:sequence></xs:complexType></xs:element>")));
    private static final Ontology ONTOLOGY = Fixtures.ontology(XSD);

    private final Validator reference;

    ValueTypePropertyTest() throws SAXException {
        reference = SchemaFactory.newDefaultInstance()
                .newSchema(new StreamSource(new StringReader(XSD)))
                .newValidator();
    }

    @Provide
    Arbitrary<String> values() {
        Arbitrary<String> numbers = Arbitraries.of("-", "+", ".", "0", "1", "5", "25", "255", "2147483648", "e")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
        Arbitrary<String> times = Combinators.combine(
                        Arbitraries.of("0000", "1900", "2029", "2032"),
                        Arbitraries.of("-02-28", "-02-29", "-04-31", "-13-01"),
                        Arbitraries.of(
                                "", "T23:59:59", "T24:00:00", "T24:00:00.1", "T10:00:60", "T10:00:00.", "T10:00:00.25"),
                        Arbitraries.of("", "Z", "+14:00", "-14:01", "+1:00"))
                .as((year, day, time, zone) -> year + day + time + zone);
        return Arbitraries.oneOf(numbers, times);
    }

    @Property(seed = "20307", tries = 1500)
    void takesWhatTheJdkTakes(@ForAll("values") String value) throws IOException {
        List<Declaration> elements = ONTOLOGY.type("e").source().content().children();
        for (Declaration element : elements) {
            assertThat(element.content().model().text().check(value) != null)
                    .as(element.name())
                    .isEqualTo(isValid(element.name(), value));
        }
    }

    private boolean isValid(String name, String value) throws IOException {
        try {
            reference.validate(new StreamSource(
                    new StringReader("<e xmlns='urn:shop'><%1$s>%2$s</%1$s></e>".formatted(name, value))));
            return true;
        } catch (SAXException invalid) {
            return false;
        }
    }
}
