package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.testing.Fixtures;

class CheckCommandTest {
    @Test
    void passesASoundOntology() {
        Run run = Run.of("schema", "check", "--schemas", Run.SCHEMAS);

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("ok    cycles", "ok    dangling terms").doesNotContain("FAIL");
    }

    @Test
    void namesEveryMistakeOnceEvenWhereACycleStopsLoading(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.ttl"), Fixtures.PREFIXES + """
                ex:A rdfs:subClassOf ex:B . ex:B rdfs:subClassOf ex:A .
                ex:C rdfs:subClassOf ex:D, ex:E . ex:D a owl:Class ; owl:disjointWith ex:E . ex:E a owl:Class .
                ex:p rdfs:range xsd:int, xsd:date .
                ex:q rdfs:domain ex:Absent .
                """);
        Run run = Run.of("schema", "check", file);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err().lines().map(line -> line.replaceAll(".*bad.ttl:(\\d): .*\\[(.*)]", "$1 $2")))
                .containsExactly("1 cycle", "2 unsatisfiable", "3 clashing-ranges", "4 dangling-term");
    }

    @Test
    void warningsAreShownBesideWhatStopsLoading(@TempDir Path folder) throws IOException {
        for (String fault : List.of("ex:A rdfs:subClassOf ex:B . ex:B rdfs:subClassOf ex:A .", "[] a ob:Mapping .")) {
            Path file = Files.writeString(
                    folder.resolve("both.ttl"), Fixtures.PREFIXES + fault + " ex:C rdfs:subclassOf ex:A .");

            Run run = Run.of("schema", "check", file);

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).containsOnlyOnce("rdfs:subclassOf is not applied");
        }
    }

    @Test
    void aWarningFailsOnlyAStrictCheck(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("more.ttl"), Fixtures.PREFIXES + "ex:near a owl:TransitiveProperty .");

        assertThat(Run.of("schema", "check", file).status()).isZero();
        assertThat(Run.of("schema", "check", "--strict", file).status()).isEqualTo(1);
    }

    @Test
    void failsOnWhatDoesNotLoadAndNeedsAPath(@TempDir Path folder) throws IOException {
        assertThat(Run.of("schema", "check", Files.writeString(folder.resolve("cut.ttl"), "ex:A a"))
                        .status())
                .isEqualTo(1);
        assertThat(Run.of("schema", "check").status()).isEqualTo(2);
    }
}
