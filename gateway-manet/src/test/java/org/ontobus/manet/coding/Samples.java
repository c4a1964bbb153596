package org.ontobus.manet.coding;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.out.NodeFmtLib;
import org.ontobus.testing.Fixtures;

/** Seeded schemas, documents for them, and texts that come close to each spelling. */
final class Samples {
    private static final List<String> ODD = List.of(
            "",
            " ",
            "0",
            "-0",
            "+0",
            "00",
            "007",
            "-0.0",
            "1.",
            ".5",
            "1.50",
            "1e3",
            "1.0E-007",
            "NaN",
            "-INF",
            "true",
            "1",
            "9223372036854775807",
            "-9223372036854775808",
            "999999999999999999.999999999999999999",
            "0".repeat(40),
            "0000-01-01",
            "9999-12-31T23:59:59.999999999-14:00",
            "2030-02-30",
            "2030-01-01T24:00:00Z",
            "2030-01-01+05:45",
            "2030-01-01T00:00:00.1234567891Z",
            "-0044-03-15",
            "1969-12-31T23:59:59-00:00",
            "2030-01-01T00:00:00.0",
            "1,2 3,4 5,6 1,2",
            "-0.0,0 -0,-0.00 0.5,-0.5",
            "1.5,2.5 ",
            "01.5,2.5",
            "1.0000000000000001,2.5 3,4",
            "1-2 3-4",
            "999999999.999999999999999,1.5",
            "POLYGON ((1 2, 3 4, 5.5 6, 1 2), (1 1, 2 2))",
            "1.2.3.4",
            "1.5,2.5 a",
            "urn:uuid:00000000-0000-8000-8000-000000000000",
            "urn:uuid:FFFFFFFF-ffff-4fff-bfff-ffffffffffff",
            "urn:ontobus:event:0123",
            "urn:ontobus:core#id",
            "deadbeefDEADBEEF",
            "QUJDREVGR0hJSktMTR==",
            "0123456789abcdef0",
            "data:image/png;base64,",
            "é綠😀",
            "\u2028",
            "a\r\nb\t",
            "<&>\"'\\",
            "]]>",
            "null");
    private static final List<String> TYPES = List.of(
            "string", "token", "int", "decimal", "double", "boolean", "date", "dateTime", "anyURI", "base64Binary");
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f", "timestamp", "value", "é");

    private final Random random;

    Samples(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String text() {
        String text = switch (random.nextInt(9)) {
            case 0 -> number();
            case 1 -> time();
            case 2 -> pick(List.of("", "urn:uuid:", "x/")) + uuid() + pick(List.of("", "", "#a.1"));
            case 3 ->
                pick(List.of("", "\n ", "LINESTRING ("))
                        + repeated(12, this::number, pick(List.of(" ", ",", ", ")))
                        + pick(List.of("", ")", "\n"));
            case 4 -> binary();
            case 5 -> repeated(4, () -> pick(ODD), "");
            default -> pick(ODD);
        };
        int at = random.nextInt(text.length() + 1);
        return random.nextInt(6) > 0
                ? text
                : text.substring(0, at) + pick(List.of("0", "-", " ", ".", "=", "A")) + text.substring(at);
    }

    /** A recursive XSD with a wildcard, and Turtle that renames, generalizes and keys some of it. */
    List<String> schemas() {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        StringBuilder elements = new StringBuilder();
        for (String name : names.subList(0, 6)) {
            elements.append("<xs:element name='%s' type='%s' minOccurs='%d' maxOccurs='%s' %s/>"
                    .formatted(
                            name,
                            pick(List.of(
                                    "shop:Node",
                                    "shop:Word",
                                    "shop:Priced",
                                    "xs:" + pick(TYPES),
                                    "xs:" + pick(TYPES),
                                    "xs:anyType")),
                            random.nextInt(2),
                            pick(List.of("1", "unbounded")),
                            pick(List.of("", "nillable='true'"))));
        }
        String xsd = Fixtures.xsd("""
                <xs:simpleType name='Word'><xs:restriction base='xs:string'>
                  <xs:enumeration value='true'/><xs:enumeration value='null'/></xs:restriction></xs:simpleType>
                <xs:complexType name='Priced'><xs:simpleContent><xs:extension base='xs:decimal'>
                  <xs:attribute name='unit' type='xs:string'/></xs:extension></xs:simpleContent></xs:complexType>
                <xs:complexType name='Node' mixed='%s'><xs:sequence>%s<xs:element name='usual' type='xs:int' default='5' minOccurs='0'/>
                  <xs:any namespace='##other' processContents='skip' minOccurs='0' maxOccurs='unbounded'/></xs:sequence>
                  <xs:attribute name='%s' type='xs:%s'/></xs:complexType>
                <xs:complexType name='More' mixed='%1$s'><xs:complexContent><xs:extension base='shop:Node'>
                  <xs:attribute name='more' type='xs:int'/></xs:extension></xs:complexContent></xs:complexType>
                <xs:element name='order' type='shop:Node'/>""".formatted(random.nextBoolean(), elements, names.get(6), pick(TYPES)));
        return List.of(
                xsd,
                "shop:order ob:validation 'report' ; rdfs:subClassOf ex:Sale . shop:%s rdfs:subPropertyOf ex:part . ex:part rdfs:subPropertyOf ex:any ."
                        .formatted(names.get(0)),
                "ex:Thing a owl:Class ; ob:validation 'report' . shop:%s owl:equivalentProperty ex:same . ex:n rdfs:domain ex:Thing ; rdfs:range xsd:%s ."
                        .formatted(names.get(1), pick(TYPES)),
                "ex:Full owl:equivalentClass [ a owl:Restriction ; owl:onProperty ex:part ; owl:someValuesFrom rdfs:Literal ] ."
                        + pick(List.of("", " shop:order owl:hasKey ( shop:" + names.get(2) + " ) .")));
    }

    String document() {
        return random.nextInt(3) > 0
                ? "<order xmlns='urn:shop' xmlns:s='urn:shop' xmlns:o='urn:other' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'"
                        + attributes() + ">" + elements(3) + "</order>"
                : Fixtures.PREFIXES + pick(List.of("[]", "<urn:ex:event>")) + " a ex:Thing ; " + statements(2) + " .";
    }

    private String elements(int depth) {
        return repeated(
                2 * depth,
                () -> {
                    String name =
                            pick(List.of("", "", "", "", "o:")) + (random.nextInt(12) == 0 ? "usual" : pick(NAMES));
                    String content = random.nextInt(3) == 0 ? elements(depth - 1) : escaped(text());
                    return "<" + name + attributes() + ">" + content + "</" + name + ">"
                            + pick(List.of("", "", "", "\n", " x "));
                },
                "");
    }

    private String attributes() {
        return random.nextInt(3) > 0
                ? ""
                : pick(List.of(
                        " %s='%s'".formatted(pick(NAMES), escaped(text())),
                        " xsi:nil='true'",
                        " xsi:type='s:More'",
                        " xml:lang='de'",
                        " unit='kg'"));
    }

    private String statements(int depth) {
        return repeated(
                3 * depth,
                () -> {
                    String literal =
                            NodeFmtLib.strNT(NodeFactory.createLiteralString(text().replaceAll("\\p{Cs}", "")));
                    String object = switch (random.nextInt(6)) {
                        case 0 -> "[ " + statements(depth - 1) + " ]";
                        case 1 ->
                            pick(List.of(
                                    "<urn:ex:event>", "<urn:ex:event#part>", "ex:Thing", "<http://example.org/é>"));
                        case 2 -> literal + pick(List.of("@en", "@de-CH"));
                        case 3 -> literal + "^^" + pick(List.of("xsd:" + pick(TYPES), "ex:own"));
                        default -> literal;
                    };
                    return pick(List.of(
                                    "ex:n",
                                    "ex:part",
                                    "ex:same",
                                    "ob:until",
                                    "ob:timestamp",
                                    "<http://example.org/1>",
                                    "<urn:x:y>",
                                    "ex:" + pick(NAMES)))
                            + " " + object;
                },
                " ; ");
    }

    private String number() {
        return BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20))
                .toPlainString();
    }

    private String time() {
        Instant time = Fixtures.NOON.plusMillis(random.nextLong() >> random.nextInt(18, 64));
        return time.toString().replace("Z", pick(List.of("Z", "", "+00:00", "-03:30", "+13:00")));
    }

    private String uuid() {
        String uuid = pick(List.of(new UUID(random.nextLong(), random.nextLong()), new ShortIds(random).get()))
                .toString();
        return random.nextBoolean() ? uuid : uuid.toUpperCase(Locale.ROOT);
    }

    private String binary() {
        byte[] bytes = new byte[random.nextInt(200)];
        random.nextBytes(bytes);
        return pick(List.of("", "\n  ", "data:a/b;base64,"))
                + pick(List.of(
                        HexFormat.of().formatHex(bytes),
                        Base64.getEncoder().encodeToString(bytes),
                        Base64.getUrlEncoder().withoutPadding().encodeToString(bytes),
                        Base64.getMimeEncoder().encodeToString(bytes)))
                + pick(List.of("", "\n"));
    }

    private String repeated(int most, Supplier<String> item, String separator) {
        return Stream.generate(item).limit(random.nextInt(most + 1)).collect(joining(separator));
    }

    private static String escaped(String text) {
        return text.codePoints()
                .filter(c -> c < 0xD800 || c > 0xDFFF)
                .mapToObj(c -> "&#" + c + ";")
                .collect(joining());
    }
}
