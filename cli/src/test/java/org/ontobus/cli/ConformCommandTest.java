package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ConformCommandTest {
    @TempDir
    Path folder;

    @Test
    void everyManifestOfTheSamplesPasses() {
        Run run = Run.of("conform", "../samples");

        assertThat(run.out()).contains("ok    centimetres are refused\n").endsWith(" passed, 0 failed\n");
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
    }

    @Test
    void reportsFailuresAndBrokenManifestsToTheTerminalAndAsJUnitXml() throws Exception {
        Files.writeString(folder.resolve("a.conform.yaml"), "cses: []");
        Files.writeString(folder.resolve("b.conform.yml"), """
                schemas: %s
                cases:
                  - {name: good, input: %2$s, types: Hazard}
                  - {name: 'bad <&"]]>', input: %2$s, contains: '[] flood:river "Thames" .'}
                """.formatted(
                        Path.of(Run.SCHEMAS).toAbsolutePath(),
                        Path.of(Run.EVENTS, "1-alert.xml").toAbsolutePath()));
        Path report = folder.resolve("new/report.xml");

        Run run = Run.of("conform", folder, "--junit", report);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains("b.conform.yml:4)", "- flood:river \"Thames\"", "+ flood:river \"Alder\"")
                .endsWith("1 passed, 1 failed, 1 could not be run\n");
        assertThat(run.err()).contains("a.conform.yaml:1: ", "[bad-manifest]");
        Element suites = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getDocumentElement();
        assertThat(Stream.of("tests", "failures", "errors").map(suites::getAttribute))
                .containsExactly("3", "1", "1");
        Element failure = (Element) suites.getElementsByTagName("failure").item(0);
        assertThat(failure.getTextContent()).contains("Thames");
        assertThat(((Element) failure.getParentNode()).getAttribute("name")).isEqualTo("bad <&\"]]>");
    }

    @Test
    void failsWhereItFindsNoCase() {
        Run run = Run.of("conform", folder);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("holds no manifest");
    }
}
