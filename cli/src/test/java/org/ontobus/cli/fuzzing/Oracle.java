package org.ontobus.cli.fuzzing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.XmlInput;

/** What counts as a clear refusal, and as an event that is written well. */
final class Oracle {
    private static final Pattern LEAK = Pattern.compile(
            "\\b(NullPointer|\\w*IndexOutOfBounds|ClassCast|NumberFormat|Illegal\\w+|Arithmetic|NoSuchElement)Exception"
                    + "|StackOverflowError|Cannot invoke \"|out of bounds for length|cannot be cast to class|For input string");

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private Oracle() {}

    /** Does the work, and says whether it was not refused. */
    static boolean accepts(Runnable work) {
        try {
            work.run();
            return true;
        } catch (RefusedException e) {
            assertThat(e.problems()).isNotEmpty();
            e.problems().forEach(problem -> assertClear(problem.message()));
            return false;
        }
    }

    /** For work that must not be refused, since its input is our own. */
    static <T> T must(String what, Supplier<T> work) {
        try {
            return work.get();
        } catch (RefusedException e) {
            throw new AssertionError(what + " is refused: " + e.getMessage(), e);
        }
    }

    /** A fault that was caught and passed on as a reason is still a fault. */
    static void assertClear(String reason) {
        if (reason.isBlank()
                || reason.equals("null")
                || (reason.endsWith(": null") && !reason.endsWith("keyword: null"))
                || LEAK.matcher(reason).find()) {
            throw new AssertionError("unclear: " + reason);
        }
    }

    /** Each format gives a document that another parser reads, or refuses. */
    static void assertWritten(Event event) {
        // Resolving would take the dot segments out of absolute IRIs too.
        Graph read = RDFParser.fromString(Format.TURTLE.write(event), Lang.TURTLE)
                .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
                .checking(false)
                .resolveURIs(false)
                .toGraph();
        assertThat(triples(read)).isEqualTo(triples(event.graph()));
        accepts(() -> Format.NTRIPLES.write(event));
        accepts(() -> {
            try {
                JSON.readTree(Format.JSONLD.write(event));
            } catch (JsonProcessingException e) {
                throw new AssertionError("the JSON-LD is malformed", e);
            }
        });
        for (Format format : List.of(Format.ECCO, Format.HERMES, Format.RDFXML)) {
            accepts(() -> assertWellFormed(format, format.write(event)));
        }
    }

    /** No encoding holds half of a surrogate pair, so it is written as U+FFFD. */
    private static Set<List<String>> triples(Graph graph) {
        return graph.stream()
                .map(triple -> Stream.of(triple.getSubject(), triple.getPredicate(), triple.getObject())
                        .map(node -> text(node).replaceAll("\\p{Cs}", "\uFFFD"))
                        .toList())
                .collect(Collectors.toSet());
    }

    private static String text(Node node) {
        return node.isLiteral()
                ? "\"%s\"@%s^^%s"
                        .formatted(
                                node.getLiteralLexicalForm(), node.getLiteralLanguage(), node.getLiteralDatatypeURI())
                : node.toString();
    }

    private static void assertWellFormed(Format format, String xml) {
        must(
                format + " as it is written",
                () -> XmlInput.read(xml, reader -> {
                    while (reader.hasNext()) {
                        if (reader.next() == XMLStreamConstants.CHARACTERS) {
                            reader.getText();
                        }
                    }
                    return xml;
                }));
    }
}
