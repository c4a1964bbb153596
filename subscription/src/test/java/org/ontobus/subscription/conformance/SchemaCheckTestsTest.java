package org.ontobus.subscription.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.testing.Fixtures;

class SchemaCheckTestsTest {
    @TempDir
    Path folder;

    private List<String> failing(String turtle) throws IOException {
        Path file = Files.writeString(folder.resolve("types.ttl"), Fixtures.PREFIXES + turtle);
        return OntobusTests.schemaCheck(file)
                .map(DynamicTest.class::cast)
                .filter(test -> catchThrowable(test.getExecutable()::execute) != null)
                .map(DynamicTest::getDisplayName)
                .toList();
    }

    @Test
    void eachKindOfMistakeFailsItsOwnTest() throws IOException {
        assertThat(failing("ex:A a owl:Class .")).isEmpty();
        assertThat(failing("ex:A rdfs:subClassOf ex:B . ex:B rdfs:subClassOf ex:A ."))
                .anyMatch(name -> name.contains("cycle"));
        assertThat(
                        failing(
                                "ex:A a owl:Class . ex:B a owl:Class ; owl:disjointWith ex:A . ex:C a owl:Class ; rdfs:subClassOf ex:A, ex:B ."))
                .singleElement()
                .asString()
                .contains("unsatisfiable");
        assertThat(failing("ex:A a")).containsExactly("the schemas load");
    }
}
