package org.ontobus.ontology.owl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;

/**
 * One use of a term in an axiom or a shape.
 *
 * @param iri the term
 * @param role what it stands for there
 * @param place the statement that names it
 */
public record Mention(String iri, Role role, Stated place) {
    public enum Role {
        CLASS,
        PROPERTY,
        SHAPE,
        INDIVIDUAL
    }

    private static final Map<String, Role> OF_SUBJECT = roles(Map.of(
            Role.CLASS,
                    "rdfs:subClassOf owl:equivalentClass owl:disjointWith owl:disjointUnionOf owl:hasKey ob:validation sh:property",
            Role.PROPERTY, "rdfs:subPropertyOf owl:equivalentProperty rdfs:domain rdfs:range ob:preferred"));

    private static final Map<String, Role> OF_OBJECT = roles(Map.of(
            Role.CLASS,
            "rdfs:subClassOf owl:equivalentClass owl:disjointWith owl:disjointUnionOf owl:members owl:unionOf owl:intersectionOf"
                    + " owl:complementOf owl:someValuesFrom owl:allValuesFrom owl:onClass owl:onDataRange owl:onDatatype rdfs:domain rdfs:range"
                    + " sh:targetClass sh:class sh:datatype",
            Role.PROPERTY,
            "rdfs:subPropertyOf owl:equivalentProperty owl:onProperty owl:hasKey sh:path sh:inversePath sh:alternativePath"
                    + " sh:zeroOrMorePath sh:oneOrMorePath sh:zeroOrOnePath sh:equals sh:disjoint sh:lessThan sh:lessThanOrEquals"
                    + " sh:targetSubjectsOf sh:targetObjectsOf",
            Role.SHAPE,
            "sh:node sh:property sh:not sh:and sh:or sh:xone sh:qualifiedValueShape",
            Role.INDIVIDUAL,
            "owl:hasValue owl:oneOf sh:hasValue sh:in"));

    /** The terms that these statements use, in their order. */
    public static List<Mention> all(List<Stated> some, Statements statements) {
        List<Mention> mentions = new ArrayList<>();
        for (Stated statement : some) {
            String predicate = statement.predicate();
            boolean functional = predicate.equals("rdf:type")
                    && Statements.shortName(statement.text()).equals("owl:FunctionalProperty");
            add(statement.subject(), functional ? Role.PROPERTY : OF_SUBJECT.get(predicate), statement, mentions);
            Role role = OF_OBJECT.get(predicate);
            if (role != null) {
                add(statement.object(), role, statement, mentions);
                statements.items(statement.object()).forEach(item -> add(item.object(), role, item, mentions));
            }
        }
        return mentions;
    }

    private static void add(Node term, @Nullable Role role, Stated place, List<Mention> mentions) {
        if (role != null && term.isURI()) {
            mentions.add(new Mention(term.getURI(), role, place));
        }
    }

    private static Map<String, Role> roles(Map<Role, String> predicates) {
        Map<String, Role> roles = new HashMap<>();
        predicates.forEach((role, names) -> Stream.of(names.split(" ", -1)).forEach(name -> roles.put(name, role)));
        return roles;
    }
}
