package org.ontobus.ontology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** A file as people really save it reads like a clean one. */
class SavedFilesTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final String XML = order("", "<customer>Zoë Café</customer>");
    private static final String TURTLE = PREFIXES + "\n[] a shop:order ; shop:customer 'Zoë Café' .\n";
    private static final String JSON =
            "{\"@context\":{\"@vocab\":\"urn:shop#\"},\"@type\":\"order\",\"customer\":\"Zoë Café\"}";

    static Stream<byte[]> variants() {
        Stream<byte[]> encoded = Stream.of(XML, TURTLE, JSON)
                .flatMap(text -> Stream.concat(
                        Stream.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")
                                .flatMap(name -> Stream.of(text, "\uFEFF" + text)
                                        .map(each -> each.getBytes(Charset.forName(name)))),
                        Stream.of(
                                text.getBytes(Charset.forName("windows-1252")),
                                ("\r\n" + text.replace("\n", "\r\n")).getBytes(UTF_8))));
        Stream<byte[]> laidOut = Stream.of(
                        "\n  <?xml version='1.0'?>" + XML,
                        "<?xml version='1.0' encoding='UTF-16'?>" + XML,
                        "<?xml-stylesheet href='a.xsl'?><!DOCTYPE order><!-- a note -->" + XML + "<!-- end -->\n\n",
                        "<!DOCTYPE order [<!ENTITY e 'ë'>]>" + XML.replace("ë", "&e;"),
                        XML.replace("Zoë ", "Z<!-- cut -->o&#235;<![CDATA[ ]]>"),
                        "<s:order xmlns:s='urn:shop'>\n  <s:customer>Zoë Café</s:customer>\n</s:order>",
                        "<order><customer>Zoë Café</customer></order>")
                .map(text -> text.getBytes(UTF_8));
        byte[] declared =
                ("<?xml version='1.0' encoding='ISO-8859-15'?>" + XML).getBytes(Charset.forName("ISO-8859-15"));
        return Stream.of(encoded, laidOut, Stream.of(declared)).flatMap(stream -> stream);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void readsLikeTheCleanFile(byte[] document) {
        assertThat(Format.NTRIPLES.write(reader(SHOP).read(document).events().get(0)))
                .isEqualTo(Format.NTRIPLES.write(event(SHOP, XML)));
    }

    @Test
    void takesTheCharsetOfTheContentType() {
        byte[] document = order("", "<customer>Дом</customer>").getBytes(Charset.forName("KOI8-R"));

        Event event = reader(SHOP)
                .read(document, "text/xml; charset=KOI8-R", SHOP.baseEvent())
                .events()
                .get(0);

        assertThat(event.root().stringValue()).isEqualTo("Дом");
    }

    @Test
    void refusesDamagedUtf8ByLine() {
        byte[] document = order("", "<customer>é\n?</customer>").getBytes(UTF_8);
        document[new String(document, StandardCharsets.ISO_8859_1).indexOf('?')] = (byte) 0xFF;

        assertThat(refusal(() -> reader(SHOP).read(document)))
                .hasToString("line 2: the bytes are not UTF-8 [encoding]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\n<order xmlns='urn:shop'><customer></order>", "\n<urn:a> a", "{\n\"a\" 1}", "{}\n}", "\nhello"
            })
    void refusesMalformedInputByLine(String document) {
        assertThat(refusal(() -> event(SHOP, document)))
                .extracting(Problem::code, Problem::line)
                .containsExactly(Code.MALFORMED, 2);
    }
}
