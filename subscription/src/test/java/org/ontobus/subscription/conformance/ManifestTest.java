package org.ontobus.subscription.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;

class ManifestTest {
    private static final String HEAD = """
            schemas: [order.xsd, more.ttl]
            subscriptions:
              all: order
              rush: {type: order, filter: "/order[rush='true']"}
              ann: {type: order, selector: customer = 'Ann'}
            cases:
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("order.xsd"), Fixtures.ORDER_XSD);
        Files.writeString(
                folder.resolve("more.ttl"),
                Fixtures.PREFIXES + "shop:order rdfs:subClassOf ex:Sale . ex:Refund a owl:Class .");
        Files.writeString(
                folder.resolve("ann.xml"),
                Fixtures.order("", "<customer>Ann</customer><line><sku>a</sku></line><line><sku>b</sku></line>"));
        Files.writeString(folder.resolve("bad.xml"), Fixtures.order("\n<state>lost</state>"));
        Files.writeString(folder.resolve("odd.xml"), Fixtures.order("<odd/>"));
        Files.writeString(
                folder.resolve("two.ttl"), Fixtures.PREFIXES + "[] a ex:Sale ; ex:n 1 . [] a ex:Refund ; ex:n 2 .");
        Files.writeString(folder.resolve("ann.nt"), "_:e <urn:shop#customer> \"Ann\" .\n");
    }

    private Manifest manifest(String text) throws IOException {
        return Manifest.read(Files.writeString(folder.resolve("conform.yaml"), text));
    }

    private String run(String keys) throws IOException {
        return String.join(
                "\n", manifest(HEAD + "  - {" + keys + "}").cases().get(0).run());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            input: ann.xml, types: [order, Sale]                     |
            input: ann.xml, types: Refund                            | types: expected Refund, but the types are order, Sale, BaseEvent
            input: ann.xml, notTypes: Refund                         |
            input: ann.xml, notTypes: Sale                           | notTypes: expected no Sale
            input: ann.xml, matches: [all, ann]                      |
            input: ann.xml, matches: [all]                           | matches: expected [all], but found [all, ann]
            input: ann.xml, matches: []                              | matches: expected [], but found
            input: ann.xml, time: 2000-01-01T01:00:00+01:00          |
            input: ann.xml, time: 2000-01-02                         | but found 2000-01-01T00:00:00Z
            input: ann.xml, contains: ann.nt                         |
            input: ann.xml, graph: ann.nt                            | + a shop:order
            input: ann.xml, contains: '<urn:uuid:00000000-0000-0000-0000-000000000001> a shop:order .' |
            input: ann.xml, contains: '[] shop:sku "a", "b" .'       | - shop:sku "b"
            input: ann.xml, contains: '[] shop:line [], [], [] .'    | - shop:line _:b1
            input: ann.xml, warnings: []                             |
            input: odd.xml, warnings: []                             | + line 1: /order/odd: no schema declares odd
            input: odd.xml, warnings: undeclared                     |
            input: ann.xml, warnings: undeclared                     | - undeclared
            input: two.ttl, events: 2                                |
            input: two.ttl, events: 1                                | events: expected 1, but found 2: Sale, Refund
            input: two.ttl, events: [Sale, {contains: '[] ex:n 2 .'}] |
            input: two.ttl, events: [Refund, Sale]                   | event 2:
            input: bad.xml, refused: bad-value                       |
            input: bad.xml, refused: {code: bad-value, path: /order/state, line: 2, says: lost} |
            input: bad.xml, refused: {code: bad-value, line: 3}      | expected bad-value on line 3, but the reasons are
            input: bad.xml, refused: {code: bad-value, path: /order} | expected bad-value at /order, but
            input: bad.xml, refused: {code: bad-value, says: paid up} | but the reasons are
            input: bad.xml, refused: missing                         | found "lost"
            input: ann.xml, refused: missing                         | but the input is accepted, as order
            input: bad.xml, types: order                             | the input is refused
            input: ann.xml, topic: Refund, refused: wrong-type       |
            input: ann.xml, contentType: turtle, refused: malformed  |
            """)
    void aCasePassesOrSaysHowItDiffers(String keys, String difference) throws IOException {
        if (difference == null) {
            assertThat(run(keys)).isEmpty();
        } else {
            assertThat(run(keys)).contains(difference);
        }
    }

    @Test
    void oneWrongValueIsOneLineOfDifference() throws IOException {
        assertThat(
                        run(
                                "input: ann.xml, graph: '[] a shop:order; shop:customer \"Ann\"; shop:line [shop:sku \"c\"], [shop:sku \"a\"].'"))
                .isEqualTo("""
                        graph: (- expected, + found)
                          <urn:uuid:00000000-0000-0000-0000-000000000001#line.2>
                            - shop:sku "c"
                            + shop:sku "b\"""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            input: ann.xml                                 | the case expects nothing
            input: ann.xml, typs: order                    | found "typs"; allowed: types
            input: ann.xml, types: []                      | types is empty
            input: ann.xml, graph: ''                      | graph has no value
            input: ann.xml, contains: '# later'            | contains holds no statement
            input: ann.xml, contains: '[] nope:a 1 .'      | Undefined prefix
            input: ann.xml, notTypes: Refnd                | allowed: Refund
            input: ann.xml, matches: [al]                  | no such subscription
            input: ann.xml, types: order, types: Sale      | given twice
            input: ann.xml, events: [{refused: missing}]   | no such key
            input: ann.xml, refused: true                  | no problem has this code
            input: ann.xml, refused: missing, types: order | can expect nothing else
            input: gone.xml, refused: unreadable           | input names no file
            types: order                                   | either input
            text: '<a/>', types: order                     | name is required
            """)
    void refusesACaseThatIsWrittenWronglyOrCouldNotFail(String keys, String reason) {
        assertThatThrownBy(() -> run(keys))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("conform.yaml:7: ")
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                         | the manifest is empty
            {schemas: order.xsd, cases: []}            | has no case
            {schemas: order.xsd, cases: }              | has no case
            {schemas: order.xsd, case: []}             | allowed: cases
            {version: 2, schemas: order.xsd, cases: []} | is from a later release
            {schemas: [order.xsd                       | the YAML is malformed
            {cases: [{input: ann.xml, events: 1}]}     | schemas is required
            {schemas: order.xsd, cases: [{input: ann.xml, matches: []}]} | no subscriptions to match
            {schemas: order.xsd, cases: [{input: ann.xml, events: 1}, {input: ann.xml, events: 1}]} | another case is called
            """)
    void refusesAManifestThatIsWrittenWrongly(String text, String reason) {
        assertThatThrownBy(() -> manifest(text))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void readsAManifestAsWindowsSavesItAndCountsLinesWithinABlock() throws IOException {
        String text = ("\uFEFF" + HEAD
                        + "  - input: .\\ann.xml\n    contains: |\n      [] a shop:order ;\n         shop:customer 'Ann' .\n")
                .replace("\n", "\r\n");

        assertThat(manifest(text).cases().get(0).run()).isEmpty();
        assertThatThrownBy(() -> manifest(text.replace("shop:customer", "shp:customer")))
                .hasMessageContaining("conform.yaml:10: ");
    }
}
