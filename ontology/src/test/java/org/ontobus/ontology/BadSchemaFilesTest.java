package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.ontobus.testing.Fixtures.xsd;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;

class BadSchemaFilesTest {
    @TempDir
    Path folder;

    private List<String> blamed() {
        return catchThrowableOfType(
                        RefusedException.class,
                        () -> Schemas.read(List.of(folder)).compile())
                .problems()
                .stream()
                .map(problem -> Path.of(problem.file()).getFileName() + " " + problem.code())
                .toList();
    }

    @Test
    void anEmptyFileIsWarnedOf() throws IOException {
        Files.writeString(folder.resolve("exported.xsd"), "\n");

        assertThat(Schemas.read(List.of(folder)).compile().warnings())
                .singleElement()
                .asString()
                .contains("exported.xsd: the file is empty");
    }

    @Test
    void everyBadFileIsNamedOnceButNoneThatOnlyIncludesOne() throws IOException {
        Files.writeString(folder.resolve("a.ttl"), "ex:no a ex:Prefix .");
        Files.writeString(folder.resolve("b.ttl"), "<urn:a> <urn:b>");
        Files.writeString(folder.resolve("c.xsd"), xsd("<xs:element name='c' type='shop:Nowhere'/>"));
        Files.writeString(folder.resolve("d.xsd"), xsd("<xs:element name='d' type='shop:Nothing'/>"));
        Files.writeString(folder.resolve("e.jsonld"), "{\"@context\": ");
        Files.writeString(folder.resolve("good.xsd"), Fixtures.ORDER_XSD);
        List<String> expected = new ArrayList<>(List.of(
                "a.ttl malformed", "b.ttl malformed", "c.xsd bad-schema", "d.xsd bad-schema", "e.jsonld malformed"));

        assertThat(blamed()).isEqualTo(expected);

        Files.writeString(folder.resolve("f.xsd"), xsd("<xs:element>"));
        Files.writeString(folder.resolve("g.xsd"), "<?xml version='1.0' encoding='nonesuch'?><a/>");
        Files.writeString(folder.resolve("includes-f.xsd"), xsd("<xs:include schemaLocation='f.xsd'/>"));
        Files.writeString(folder.resolve("lacks.xsd"), xsd("<xs:include schemaLocation='absent.xsd'/>"));
        expected.addAll(List.of("f.xsd malformed", "g.xsd encoding", "lacks.xsd not-fetched"));

        assertThat(blamed()).isEqualTo(expected);
    }
}
