package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.syntax.RdfInput.Statement;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/**
 * Finds the events of an RDF document. A subject of a loaded type is an event if nothing else in the document points
 * to it, or if it has an IRI and its type is declared to be an event. Any other is a node within the events that
 * point to it.
 */
final class RdfEvents {
    private final Reading reading;
    private final EventType expected;
    private final Map<Node, List<Statement>> bySubject = new LinkedHashMap<>();
    private final Set<Node> pointedTo = new HashSet<>();

    private RdfEvents(RdfInput input, Reading reading, EventType expected) {
        this.reading = reading;
        this.expected = expected;
        // An ontology header speaks of the document, and of no event.
        Set<Node> headers = input.statements().stream()
                .filter(each -> isTyping(each)
                        && Statements.shortName(each.object().getURI()).equals("owl:Ontology"))
                .map(Statement::subject)
                .collect(Collectors.toSet());
        for (Statement statement : input.statements()) {
            if (headers.contains(statement.subject())) {
                continue;
            }
            bySubject
                    .computeIfAbsent(statement.subject(), unused -> new ArrayList<>())
                    .add(statement);
            if (!statement.object().equals(statement.subject())) {
                pointedTo.add(statement.object());
            }
        }
    }

    public static List<Draft> read(RdfInput input, Reading reading, EventType expected, Supplier<UUID> ids) {
        return new RdfEvents(input, reading, expected).events(input, ids);
    }

    private List<Draft> events(RdfInput input, Supplier<UUID> ids) {
        Map<Node, List<String>> roots = new LinkedHashMap<>();
        bySubject.forEach((subject, about) -> {
            List<String> types = loadedTypes(about);
            if (!pointedTo.contains(subject)) {
                types = types.isEmpty() ? typeFromTopic(about) : types;
            } else if (!subject.isURI()
                    || types.stream().noneMatch(term -> type(term).isDeclaredEvent())) {
                return;
            }
            if (!types.isEmpty()) {
                roots.put(subject, types);
            }
        });
        if (bySubject.values().stream().allMatch(about -> loadedTypes(about).isEmpty()) && roots.isEmpty()) {
            bySubject.forEach((subject, about) -> {
                List<String> types = pointedTo.contains(subject) ? List.of() : typesFromDomains(about);
                if (!types.isEmpty()) {
                    roots.put(subject, types);
                }
            });
        }
        RdfTree tree = new RdfTree(reading, bySubject, roots.keySet(), input, ids);
        List<Draft> drafts = new ArrayList<>();
        roots.forEach((subject, types) -> drafts.add(draft(tree, subject, types)));
        // What is left lies on a cycle, or hangs from something that is no event.
        bySubject.forEach((subject, about) -> {
            if (!tree.hasRead(subject) && !loadedTypes(about).isEmpty()) {
                drafts.add(draft(tree, subject, loadedTypes(about)));
            }
        });
        if (drafts.isEmpty()) {
            throw new RefusedException(Problem.of(
                            Code.UNKNOWN_TYPE,
                            "nothing in the document has a type; give it one, or name it in the topic")
                    .withAllowed(reading.ontology.typeNames().nearest("")));
        }
        bySubject.forEach((subject, about) -> {
            if (!tree.hasRead(subject)) {
                reading.irregular(
                        Problem.of(Code.UNREACHABLE, "no event points to this subject, so it is part of none")
                                .withFound(subject.toString()),
                        about.get(0).line());
            }
        });
        drafts.stream()
                .filter(draft -> draft.id() != null)
                .forEach(draft -> reading.neighbours.put(java.util.Objects.requireNonNull(draft.id()), draft.types()));
        return drafts;
    }

    private Draft draft(RdfTree tree, Node subject, List<String> terms) {
        int line = requireNonNull(bySubject.get(subject)).get(0).line();
        String term = terms.stream()
                .filter(candidate -> terms.stream()
                        .noneMatch(other -> !type(other).equals(type(candidate))
                                && type(other).isA(type(candidate))))
                .min(Comparator.comparing(candidate -> !type(candidate).isA(expected)))
                .orElseThrow();
        reading.checkExpected(type(term), expected, line);
        List<EventType> types = Stream.concat(Stream.of(term), terms.stream())
                .flatMap(each -> type(each).lineage().stream())
                .distinct()
                .toList();
        return new Draft(
                subject.isURI() ? tree.iri(subject.getURI()) : null, types, term, tree.root(subject, term), line);
    }

    private List<String> loadedTypes(List<Statement> about) {
        return about.stream()
                .filter(RdfEvents::isTyping)
                .map(statement -> statement.object().getURI())
                .filter(term -> reading.ontology.typeWithIri(term) != null)
                .toList();
    }

    private List<String> typesFromDomains(List<Statement> about) {
        return about.stream()
                .flatMap(statement ->
                        reading.ontology.domainsOf(reading.ontology.property(statement.predicate())).stream())
                .map(EventType::iri)
                .distinct()
                .toList();
    }

    private List<String> typeFromTopic(List<Statement> about) {
        Optional<Statement> typing = about.stream().filter(RdfEvents::isTyping).findFirst();
        if (typing.isPresent()
                && Statements.shortName(typing.get().object().getURI())
                        .matches("(owl|rdfs?):\\w*(Class|Property|Datatype)")) {
            return List.of();
        }
        typing = about.stream()
                .filter(each -> isTyping(each)
                        && !Statements.shortName(each.object().getURI()).matches("owl:(Thing|NamedIndividual)"))
                .findFirst();
        if (typing.isPresent()) {
            String term = typing.get().object().getURI().replace(RdfInput.BASE, "");
            List<String> sameName = reading.ontology.typeNames().candidates(Names.localName(term));
            throw new RefusedException(Problem.of(Code.UNKNOWN_TYPE, "no loaded schema has this type")
                    .withFound(term)
                    .withAllowed(
                            sameName.isEmpty()
                                    ? reading.ontology.typeNames().nearest(Names.localName(term))
                                    : String.join(", ", sameName))
                    .at(typing.get().line()));
        }
        return expected.equals(reading.ontology.baseEvent()) ? List.of() : List.of(expected.iri());
    }

    private EventType type(String term) {
        return requireNonNull(reading.ontology.typeWithIri(term));
    }

    private static boolean isTyping(Statement statement) {
        return statement.predicate().equals(Property.TYPE.iri())
                && statement.object().isURI();
    }
}
