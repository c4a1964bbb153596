package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.owl.Mention;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;

/** Finds the names that an ontology gives in a source schema's namespace, but that the schema does not have. */
public final class SourceNames {
    private final Definitions definitions;
    private final Statements statements;
    private final Map<String, List<String>> namesByStem = new HashMap<>();

    private SourceNames(Definitions definitions, Statements statements) {
        this.definitions = definitions;
        this.statements = statements;
        definitions.sourceTerms.stream()
                .filter(term -> !term.startsWith(Names.CORE) && !Statements.isShort(Statements.shortName(term)))
                .forEach(term -> namesByStem
                        .computeIfAbsent(Names.stemOf(term), unused -> new ArrayList<>())
                        .add(Names.localName(term)));
    }

    /** The terms that are certainly mistakes. A statement about one of them has no effect on a valid document. */
    public static List<Problem> undeclared(Definitions definitions, Statements statements) {
        SourceNames names = new SourceNames(definitions, statements);
        return names.problems(mention ->
                names.isDeclared(mention.iri()) || names.keepsItsName(mention) ? null : names.unknown(mention));
    }

    /** Warns of those, and of the ones that may be meant, for elements that documents have though their schema does not. */
    static void warn(Definitions definitions, Statements statements, Report report) {
        SourceNames names = new SourceNames(definitions, statements);
        names.problems(mention ->
                        !names.isDeclared(mention.iri()) || names.isSlip(mention.iri()) ? names.unknown(mention) : null)
                .forEach(report::warn);
        definitions.axioms.shared.stream()
                .filter(names::placesAnInnerElement)
                .forEach(
                        statement -> report.warn(
                                statement.place(
                                        Problem.of(
                                                Code.IRREGULAR_SCHEMA,
                                                Names.localName(statement
                                                                .subject()
                                                                .toString())
                                                        + " is no global element, so no event has it for a type; give it an rdfs:range, or make events of it with a mapping"))));
    }

    private boolean placesAnInnerElement(Stated statement) {
        String iri = statement.subject().toString();
        return (statement.predicate().equals("rdfs:subClassOf")
                        || statement.predicate().equals("owl:equivalentClass"))
                && definitions.sourceTerms.contains(iri)
                && !definitions.sources.containsKey(iri)
                && statements.about(statement.subject(), "rdf:type").stream()
                        .noneMatch(type -> type.text().endsWith("#Class"));
    }

    /** Whether it is made equivalent to a term of the same name, and is like none that the schema has. */
    private boolean keepsItsName(Mention mention) {
        Stated place = mention.place();
        String name = Names.localName(mention.iri());
        return place.predicate().equals("owl:equivalentProperty")
                && Names.localName(place.subject().toString()).equals(Names.localName(place.text()))
                && namesakes(mention.iri()).stream().noneMatch(other -> Spelling.isSlip(name, other));
    }

    private List<Problem> problems(Function<Mention, @Nullable Problem> judge) {
        Set<List<String>> seen = new HashSet<>();
        List<Problem> problems = new ArrayList<>();
        for (Mention mention :
                namesByStem.isEmpty() ? List.<Mention>of() : Mention.all(definitions.axioms.shared, statements)) {
            String iri = mention.iri();
            if (namesByStem.containsKey(Names.stemOf(iri))
                    && mention.role() != Mention.Role.INDIVIDUAL
                    && !definitions.sourceTerms.contains(iri)
                    && !definitions.envelopes.contains(iri)
                    && seen.add(List.of(mention.place().file(), iri))) {
                Optional.ofNullable(judge.apply(mention)).ifPresent(problems::add);
            }
        }
        return problems;
    }

    private boolean isDeclared(String iri) {
        Node term = NodeFactory.createURI(iri);
        return statements.first(term, "rdf:type").isPresent() || definitions.axioms.definitions.containsKey(iri);
    }

    private boolean isSlip(String iri) {
        Node term = NodeFactory.createURI(iri);
        return !definitions.axioms.definitions.containsKey(iri)
                && definitions.axioms.shared.stream()
                        .anyMatch(each ->
                                each.subject().equals(term) && each.predicate().equals("rdf:type"))
                && statements.first(term, "rdfs:comment").isEmpty()
                && namesakes(iri).stream().anyMatch(name -> Spelling.isSlip(Names.localName(iri), name));
    }

    private Problem unknown(Mention mention) {
        String iri = mention.iri();
        List<String> types = namesakes(iri).stream()
                .filter(name -> definitions.sources.containsKey(Names.stemOf(iri) + name))
                .toList();
        return mention.place()
                .place(Problem.of(
                                Code.DANGLING_TERM,
                                "<" + iri + "> is in a source's namespace, but its schema has no such name")
                        .withFound(Names.localName(iri))
                        .withAllowed(Spelling.nearest(
                                Names.localName(iri),
                                mention.role() == Mention.Role.CLASS && !types.isEmpty() ? types : namesakes(iri))));
    }

    private List<String> namesakes(String iri) {
        return namesByStem.getOrDefault(Names.stemOf(iri), List.of());
    }
}
