package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.cli.jms.Client;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

class EvolveCommandsTest {
    private static final Path GAUGE = Path.of(Run.SCHEMAS, "gauge.xsd");
    private static final String HIGH = Run.EVENTS + "/4-reading-high.xml";

    @TempDir
    Path folder;

    private Node start() {
        return Node.builder(folder.resolve("data"))
                .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS))))
                .port(0)
                .httpPort(0)
                .start();
    }

    private static Run schema(Node node, String command, Object... arguments) {
        return Run.of(Stream.concat(Stream.of("schema", command, "--node", node.httpUrl()), Stream.of(arguments))
                .toArray());
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Path gauge(String name, String old, String replacement) throws IOException {
        return write(name, Files.readString(GAUGE).replace(old, replacement));
    }

    @Test
    void aRefusedEventIsResentOnceItsSchemaIsWidenedAndThePushCanBeUndone() throws IOException {
        Path wider = gauge("gauge.xsd", "\"15\"", "\"1500\"");
        try (Node node = start()) {
            assertThat(Run.of("publish", "--url", node.url(), Run.REFUSED).status())
                    .isEqualTo(1);
            Run tooSoon = Run.of("resend", "--node", node.httpUrl());
            Run rehearsed = schema(node, "add", wider, "--dry-run", Run.REFUSED, HIGH);
            Run added = schema(node, "add", wider, "--owner", "ann");
            Run resent = Run.of("resend", "--node", node.httpUrl(), "--code", "bad-value");

            assertThat(tooSoon.status()).isEqualTo(1);
            assertThat(tooSoon.err()).contains("/Reading/metres").endsWith("[bad-value]\n");
            assertThat(rehearsed.status()).isZero();
            assertThat(rehearsed.out())
                    .containsSubsequence(
                            "centimetres.xml would now be accepted",
                            "+ <",
                            "460",
                            "high.xml is unchanged",
                            "stays at revision 1");
            assertThat(added.out())
                    .containsSubsequence(
                            "gauge.xsd replaces", "compatible  Reading/metres may now be", "now at revision 2");
            assertThat(resent).isEqualTo(new Run(0, "resent 1 message; 0 still refused\n", ""));
            assertThat(schema(node, "list").out()).containsPattern("Reading +2 +- +Hazard +urn:example:gauge#Reading");
            assertThat(schema(node, "rollback").status()).isZero();
            assertThat(schema(node, "list").out()).containsPattern("Reading +1 ");
            assertThat(schema(node, "list", "--history").out())
                    .containsPattern("2 .* ann +push ")
                    .contains("rollback to 1");
            assertThat(schema(node, "rollback").err()).contains("no push to undo");
        }
    }

    @Test
    void aBreakIsNamedAndRefusedUnlessForced() throws IOException {
        Path renamed = gauge("gauge.xsd", "metres", "level");
        try (Node node = start();
                Client client = Client.connect(node.url(), "desk")) {
            client.subscribe("events.Reading", "metres > 4", "deep");
            client.subscribe("events.Hazard", "severity = 'Severe'", "severe");

            Run diff = schema(node, "diff", renamed);
            Run rehearsed = schema(node, "add", "--dry-run", renamed, HIGH);
            Run refused = schema(node, "add", renamed);

            assertThat(List.of(diff, rehearsed, refused)).allSatisfy(run -> {
                assertThat(run.status()).isEqualTo(1);
                assertThat(run.out())
                        .contains("Reading/metres is removed", "subscription desk.deep: its filter uses metres");
            });
            assertThat(diff.out()).doesNotContain("desk.severe").endsWith("1 subscription would break\n");
            assertThat(rehearsed.out())
                    .containsSubsequence("high.xml would be refused", "[missing]", "no longer reaches desk.deep");
            assertThat(refused.err()).contains("--force").endsWith("[breaking-change]\n");
            assertThat(schema(node, "add", renamed, "--force").status()).isZero();
            assertThat(node.status().subscriptions().get(0).warnings())
                    .singleElement()
                    .asString()
                    .contains("metres");
        }
    }

    @Test
    void includesAndStylesheetsTravelWithAPush() throws IOException {
        String opening =
                "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:shop' elementFormDefault='qualified'>";
        write("shop/parts/order.xsd", Fixtures.ORDER_XSD);
        Path xsd = write("shop/all.xsd", opening + "<xs:include schemaLocation='parts/order.xsd'/></xs:schema>");
        Path mapping = write(
                "shop/flood.ttl",
                Fixtures.PREFIXES
                        + "[] a ob:Mapping ; ob:from shop:order ; ob:to <urn:example:flood#Hazard> ; ob:xslt 'flood.xsl' .");
        String stylesheet =
                "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><xsl:template match='/'>"
                        + "<Hazard xmlns='urn:example:flood#'><river>Alder</river></Hazard></xsl:template></xsl:stylesheet>";
        write("shop/flood.xsl", stylesheet);
        Path order = write("order.xml", Fixtures.order(""));
        try (Node node = start()) {
            assertThat(schema(node, "add", xsd, mapping).out()).contains("order is new, mapped to Hazard");
        }
        try (Node node = start()) {
            Run rehearsed = schema(
                    node,
                    "add",
                    write("elsewhere/flood.xsl", stylesheet.replace("Alder", "Birch")),
                    "--dry-run",
                    order);

            assertThat(rehearsed.out())
                    .containsSubsequence(
                            "order is mapped in another way", "would change", "- <", "Alder", "+ <", "Birch");
            assertThat(schema(node, "list", "--files").out()).contains("parts/order.xsd", "shop/flood.xsl");
            assertThat(schema(node, "add", "--remove", "flood.ttl").out())
                    .contains("order is no longer mapped to Hazard");
        }
    }

    @Test
    void twoFoldersAreComparedOffline() throws IOException {
        Path before = gauge("one/gauge.xsd", "", "").getParent();
        Path wider = gauge("two/other-name.xsd", "\"15\"", "\"20\"").getParent();
        Path renamed = gauge("three/gauge.xsd", "metres", "level").getParent();
        Path subscriptions = write("subscriptions.tsv", "deep\tReading\t/Reading[metres>4]\nall\tReading\n");

        Run broken = Run.of("schema", "diff", before, renamed, "--subscriptions", subscriptions);

        assertThat(Run.of("schema", "diff", before, before)).isEqualTo(new Run(0, "compatible: no type changes\n", ""));
        assertThat(Run.of("schema", "diff", before, wider).status()).isZero();
        assertThat(Run.of("schema", "diff", wider, before).status()).isEqualTo(1);
        assertThat(broken.status()).isEqualTo(1);
        assertThat(broken.out()).contains("subscription deep:").doesNotContain("subscription all");
    }

    @Test
    void subscriptionsThatLoseASubpropertyAKeyACloudEventOrACodeAreNamed() throws IOException {
        String turtle = Fixtures.PREFIXES + """
            ex:V a owl:Class . ex:a rdfs:domain ex:V . ex:b rdfs:domain ex:V . ex:W a owl:Class .
            ex:Marked owl:equivalentClass [ owl:onProperty ex:b ; owl:hasValue 'x' ] .
            ex:X a owl:Class ; ob:context 'c.json' . ex:x rdfs:domain ex:X . ex:y rdfs:domain ex:X .
            ex:T a owl:Class . ex:s rdfs:domain ex:T .
            [] ob:from ex:X ; ob:to ex:T ; ex:s [ ob:select 'y' ; ob:codes (('a' 'A') %s) ] .
            """;
        write(
                "old/o.ttl",
                turtle.formatted("('b' 'B')") + "ex:a rdfs:subPropertyOf ex:b . ex:W ob:cloudEventType 'org.w' .");
        write("new/o.ttl", turtle.formatted(""));
        Path before =
                write("old/c.json", "{\"@context\": {\"vx\": \"urn:ex#x\"}}").getParent();
        Path after =
                write("new/c.json", "{\"@context\": {\"vy\": \"urn:ex#x\"}}").getParent();
        Path subscriptions = write("subscriptions.tsv", """
            super\tV\t/V[b='x']
            sub\tV\t/V[a='x']
            defined\tMarked
            cloud\tW
            key\tX\t/X[x=1]
            otherKey\tX\t/X[y=1]
            code\tT\t/T[s='B']
            otherCode\tT\t/T[s='A']
            """);

        Run run = Run.of("schema", "diff", before, after, "--subscriptions", subscriptions);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out().lines().filter(line -> line.startsWith("breaks")).map(line -> line.split("[ :]+", -1)[2]))
                .containsExactlyInAnyOrder("super", "defined", "cloud", "key", "code");
    }

    @Test
    void aWrongSchemaOrAnAbsentNodeIsSaidPlainly() throws IOException {
        Path wrong = gauge("gauge.xsd", "xs:double", "xs:dubble");
        URI gone;
        try (Node node = start()) {
            Run run = schema(node, "add", wrong);
            gone = node.httpUrl();

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).contains("gauge.xsd:12:", "dubble");
            assertThat(schema(node, "add").status()).isEqualTo(2);
        }
        assertThat(Run.of("schema", "list", "--node", gone).err()).contains("no node answers at " + gone);
        assertThat(Run.of("schema", "list", "--node", "tcp://127.0.0.1:1").status())
                .isEqualTo(2);
    }
}
