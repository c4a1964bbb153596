package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.owl.Axioms;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.owl.Concept.Named;
import org.ontobus.ontology.owl.Concepts;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.Hierarchy;

/** Reads what classes include and exclude, places defined classes in the hierarchy, and warns of what cannot be applied. */
final class ClassAxioms {
    private final Statements statements;
    private final Definitions definitions;
    private final Axioms axioms;
    private final Concepts concepts;
    private final BiConsumer<String, Stated> warnings;
    private final Map<String, List<Concept>> unions = new LinkedHashMap<>();

    ClassAxioms(
            Statements statements, Definitions definitions, Concepts concepts, BiConsumer<String, Stated> warnings) {
        this.statements = statements;
        this.definitions = definitions;
        this.axioms = definitions.axioms;
        this.concepts = concepts;
        this.warnings = warnings;
    }

    /** Whether the statement is such an axiom. */
    boolean read(Stated statement) {
        Node subject = statement.subject();
        if (subject.isURI() && concepts.isDatatype(subject)) {
            concepts.of(subject, statement);
            return statement.predicate().equals("owl:equivalentClass");
        }
        switch (statement.predicate()) {
            case "rdfs:subClassOf" ->
                subClass(subject(statement), concepts.of(statement.object(), statement), statement);
            case "owl:equivalentClass" ->
                equate(subject(statement), concepts.of(statement.object(), statement), statement);
            case "owl:disjointWith" ->
                separate(List.of(subject(statement), concepts.of(statement.object(), statement)), statement);
            case "owl:disjointUnionOf" -> {
                List<Concept> members = concepts.members(statement);
                equate(subject(statement), new Concept.Any(members), statement);
                separate(members, statement);
            }
            case "owl:members" -> {
                boolean ofClasses = statements.about(subject, "rdf:type").stream()
                        .anyMatch(type -> Statements.shortName(type.text()).equals("owl:AllDisjointClasses"));
                if (ofClasses) {
                    separate(concepts.members(statement), statement);
                }
                return ofClasses;
            }
            default -> {
                if (!subject.isURI() || !Concepts.isConstructor(statement.predicate())) {
                    return false;
                }
                equate(subject(statement), concepts.constructed(subject, statement), statement);
            }
        }
        return true;
    }

    /** A union is below whatever all its members are below, and so has their common properties. */
    void placeUnions() {
        Hierarchy classes = definitions.classes;
        for (int round = 0; round < unions.size(); round++) {
            boolean changed = false;
            for (Map.Entry<String, List<Concept>> union : unions.entrySet()) {
                Set<String> common = new LinkedHashSet<>(classes.terms());
                union.getValue()
                        .forEach(member -> common.retainAll(names(member)
                                .flatMap(iri -> classes.atOrAbove(iri).stream())
                                .collect(Collectors.toSet())));
                common.removeAll(classes.atOrAbove(union.getKey()));
                common.removeIf(parent -> classes.atOrAbove(parent).contains(union.getKey()));
                common.forEach(parent -> classes.addParent(union.getKey(), parent));
                changed |= !common.isEmpty();
            }
            if (!changed) {
                return;
            }
        }
    }

    private Concept subject(Stated statement) {
        return concepts.of(statement.subject(), statement);
    }

    private void subClass(Concept sub, Concept sup, Stated statement) {
        if (sub instanceof Named child && sup instanceof Named parent) {
            definitions.classes.addStatedParent(child.iri(), parent.iri(), statement);
            return;
        }
        include(sub, sup, statement);
        if (sub instanceof Named && sup.conjuncts().anyMatch(part -> part instanceof Concept.Some)) {
            warnings.accept(
                    "a restriction under rdfs:subClassOf makes no event qualify, and adds or demands no value;"
                            + " define a class with owl:equivalentClass, and demand values with SHACL",
                    statement);
        }
    }

    private void equate(Concept one, Concept other, Stated statement) {
        if (one instanceof Named first && other instanceof Named second) {
            definitions.classes.addEquivalent(first.iri(), second.iri(), statement.file(), statement.line());
            return;
        }
        include(one, other, statement);
        include(other, one, statement);
    }

    private void separate(List<Concept> members, Stated statement) {
        members.forEach(this::declare);
        members.forEach(
                member -> warnIfUndecidable(member, "nothing is found to be in this disjoint class", statement));
        for (int i = 0; i < members.size(); i++) {
            for (int j = 0; j < i; j++) {
                axioms.disjoint.add(new Axioms.Disjointness(members.get(j), members.get(i), statement));
            }
        }
    }

    private void include(Concept sub, Concept sup, Stated statement) {
        declare(sub);
        declare(sup);
        axioms.inclusions.add(new Axioms.Inclusion(sub, sup, statement));
        List<Concept> members = sub instanceof Concept.Any any ? any.members() : List.of(sub);
        for (String parent : names(sup).toList()) {
            for (Concept member : members) {
                if (member instanceof Named child) {
                    definitions.classes.addParent(child.iri(), parent);
                }
            }
            if (!(sub instanceof Named)) {
                axioms.definitions
                        .computeIfAbsent(parent, unused -> new ArrayList<>())
                        .add(sub);
                warnIfUndecidable(sub, "no event qualifies for " + Names.localName(parent) + " by it", statement);
            }
        }
        if (sub instanceof Named named
                && sup instanceof Concept.Any any
                && !any.members().isEmpty()) {
            unions.put(named.iri(), any.members());
        }
    }

    /** An event is one view of the world, so what it leaves unsaid proves nothing. */
    private void warnIfUndecidable(Concept concept, String consequence, Stated statement) {
        if (concept instanceof Concept.Opaque opaque) {
            String cause = statements.take(opaque.cause()).predicate().replace(Names.XSD_TYPES, "xsd:");
            warnings.accept("this use of " + cause + " is not understood, so " + consequence, opaque.cause());
        } else if (concept instanceof Concept.Only || (concept instanceof Concept.Not && !concept.isData())) {
            String cause = concept instanceof Concept.Only ? "owl:allValuesFrom" : "owl:complementOf";
            warnings.accept(cause + " cannot be concluded from an event, so " + consequence, statement);
        } else {
            concept.parts().forEach(part -> warnIfUndecidable(part, consequence, statement));
        }
    }

    private void declare(Concept concept) {
        if (concept instanceof Named named) {
            definitions.classes.add(named.iri());
        } else if (concept instanceof Concept.Some some) {
            definitions.properties.add(some.property());
        }
        concept.parts().forEach(this::declare);
    }

    private static Stream<String> names(Concept concept) {
        return concept.conjuncts()
                .flatMap(part -> part instanceof Named named ? Stream.of(named.iri()) : Stream.empty());
    }
}
