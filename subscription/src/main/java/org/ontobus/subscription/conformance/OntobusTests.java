package org.ontobus.subscription.conformance;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.checking.Checks;
import org.ontobus.ontology.problems.RefusedException;

/**
 * {@code ontobus conform} and {@code ontobus schema check} as JUnit 5 dynamic tests. Return either from a
 * {@code @TestFactory} method. What cannot be read is a test that fails, so neither passes by finding nothing.
 */
public final class OntobusTests {
    private OntobusTests() {}

    /** A test for each case of this manifest, or of the manifests in and below this folder. */
    public static Stream<DynamicNode> conform(Path manifests) {
        return orFailing(
                "there are cases",
                () -> Manifest.find(manifests).stream()
                        .map(file -> dynamicContainer(
                                file.toString(), file.toUri(), orFailing(file + " loads", () -> cases(file)))));
    }

    /** A test for each kind of mistake that these schema files and folders are checked for. */
    public static Stream<DynamicNode> schemaCheck(Path schemas, Path... more) {
        return orFailing("the schemas load", () -> {
            Schemas files = Schemas.read(
                    Stream.concat(Stream.of(schemas), Stream.of(more)).toList());
            // The checks need no ontology that compiles, and a cycle is best reported by its own.
            return Stream.<DynamicNode>concat(
                    Stream.of(dynamicTest("the schemas load", () -> load(files))),
                    Checks.run(files.files()).stream()
                            .map(finding -> dynamicTest(finding.check(), () -> failOn(finding.problems()))));
        });
    }

    private static void load(Schemas files) {
        try {
            files.compile();
        } catch (RefusedException e) {
            failOn(e.problems());
        }
    }

    private static Stream<DynamicNode> cases(Path file) {
        return Manifest.read(file).cases().stream()
                .map(each -> dynamicTest(
                        each.name(),
                        URI.create(file.toUri() + "?line=" + each.line()),
                        () -> failOn(Case.under(file + ":" + each.line() + ": " + each.name(), each.run()))));
    }

    private static Stream<DynamicNode> orFailing(String name, Supplier<Stream<DynamicNode>> tests) {
        try {
            return tests.get();
        } catch (RefusedException e) {
            return Stream.of(dynamicTest(name, () -> failOn(e.problems())));
        }
    }

    private static void failOn(List<?> faults) {
        if (!faults.isEmpty()) {
            fail(faults.stream().map(Object::toString).collect(joining("\n")));
        }
    }
}
