package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.reader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.apache.jena.system.G;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Shared;

/**
 * Runs the W3C's SHACL core tests as a user's shapes and events are run. A test's data is no event, so it is published
 * inside one that points to each of its subjects and target nodes.
 */
class ShaclSuiteTest {
    private static final String MANIFEST = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";
    private static final String TEST = "http://www.w3.org/ns/shacl-test#";
    private static final String BASE = "http://suite.example/";
    private static final Node WRAPPER = uri("urn:wrapper#it");

    @TestFactory
    Stream<DynamicTest> givesTheExpectedResults() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Shared.path("data/shacl-core/core"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Graph manifest = parse(file);
                G.allPO(manifest, RDF.Nodes.type, uri(TEST + "Validate"))
                        .forEach(test -> tests.add(DynamicTest.dynamicTest(
                                file.getParent().getFileName() + "/" + file.getFileName(),
                                () -> run(file, manifest, test))));
            }
        }
        assertThat(tests).hasSizeGreaterThan(90);
        return tests.stream();
    }

    private static void run(Path file, Graph manifest, Node test) {
        Node action = G.getOneSP(manifest, test, uri(MANIFEST + "action"));
        Graph shapes = parse(file.resolveSibling(
                G.getOneSP(manifest, action, uri(TEST + "shapesGraph")).getURI().replace(BASE, "")));
        Graph data = parse(file.resolveSibling(
                G.getOneSP(manifest, action, uri(TEST + "dataGraph")).getURI().replace(BASE, "")));
        Node report = G.getOneSP(manifest, test, uri(MANIFEST + "result"));
        List<String> expected = G.listSP(manifest, report, SHACL.result).stream()
                .map(result -> result(
                        G.getOneSP(manifest, result, SHACL.sourceShape),
                        G.getOneSP(manifest, result, SHACL.sourceConstraintComponent)
                                .getLocalName()
                                .replace("ConstraintComponent", ""),
                        G.getOneSP(manifest, result, SHACL.resultSeverity)
                                .getLocalName()
                                .replaceAll("^(?!Info|Warning).*", "Violation"),
                        G.getOneSP(manifest, result, SHACL.focusNode),
                        G.getZeroOrOneSP(manifest, result, SHACL.value)))
                .toList();

        Ontology ontology = new Schemas(
                        List.of(
                                new SchemaFile("shapes.nt", text(shapes)),
                                new SchemaFile(
                                        "wrapper.nt",
                                        "<urn:wrapper#Wrapper> <urn:ontobus:core#validation> 'report' ; a <http://www.w3.org/2002/07/owl#Class> .")))
                .compile();
        Stream.concat(
                        data.stream().map(Triple::getSubject),
                        shapes.stream(null, SHACL.targetNode, null).map(Triple::getObject))
                .toList()
                .forEach(node -> data.add(WRAPPER, uri("urn:wrapper#holds"), node));
        data.add(WRAPPER, RDF.Nodes.type, uri("urn:wrapper#Wrapper"));
        EventReader.Result read = reader(ontology).read(text(data));
        assertThat(read.events()).hasSize(1);
        EventNodes nodes = new EventNodes(read.events().get(0), iri -> List.of());

        assertThat(ontology.shapes.violations(nodes).stream()
                        .map(each -> result(
                                each.shape(),
                                each.component(),
                                each.severity().name(),
                                nodes.term(each.focus()),
                                each.value() == null ? null : nodes.term(each.value()))))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String result(Node shape, String component, String severity, Node focus, @Nullable Node value) {
        return Stream.of(shape, focus, value)
                .map(node -> node == null ? "-" : node.isBlank() ? "_" : node.toString())
                .collect(Collectors.joining(" ", component + " " + severity.toLowerCase(Locale.ROOT) + " ", ""));
    }

    private static Graph parse(Path file) {
        return RDFParser.source(file)
                .base(BASE + file.getFileName())
                .checking(false)
                .toGraph();
    }

    private static String text(Graph graph) {
        return RDFWriter.source(graph).format(RDFFormat.NTRIPLES).asString();
    }

    private static Node uri(String iri) {
        return NodeFactory.createURI(iri);
    }
}
