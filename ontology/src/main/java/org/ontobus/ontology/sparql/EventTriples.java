package org.ontobus.ontology.sparql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.WrappedIterator;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.work.Budget;

/** An event's graph, indexed, in which each search and each triple looked at is paid for. Used by one thread. */
public final class EventTriples extends GraphBase {
    private static final Node TYPE = NodeFactory.createURI(Property.TYPE.iri());

    final Event event;
    final Budget budget;

    private final List<Triple> all = new ArrayList<>();
    private final Map<String, List<Triple>> bySubject = new HashMap<>();
    private final Map<String, List<Triple>> byPredicate = new HashMap<>();
    private final Map<String, List<Triple>> byObject = new HashMap<>();

    private EventTriples(Event event, Collection<Triple> triples, Budget budget) {
        this.event = event;
        this.budget = budget;
        for (Triple triple : triples) {
            all.add(triple);
            add(bySubject, triple.getSubject(), triple);
            add(byPredicate, triple.getPredicate(), triple);
            add(byObject, triple.getObject(), triple);
        }
    }

    /** Just the triples that are delivered. */
    public static EventTriples stated(Event event, Budget budget) {
        return new EventTriples(event, event.graph().find().toList(), budget);
    }

    /** With every type that the event and its nodes have by the ontology, under each of its equivalent names. */
    public static EventTriples withSupertypes(Event event, TypeSystem ontology, Budget budget) {
        List<Triple> triples = new ArrayList<>();
        Set<Triple> typings = new LinkedHashSet<>();
        addTypes(NodeFactory.createURI(event.id()), event.types(), typings);
        event.graph().find().forEach(triple -> {
            boolean typing =
                    triple.getPredicate().equals(TYPE) && triple.getObject().isURI();
            (typing ? typings : triples).add(triple);
            EventType type = typing ? ontology.typeWithIri(triple.getObject().getURI()) : null;
            if (type != null && !triple.getSubject().hasURI(event.id())) {
                addTypes(triple.getSubject(), type.lineage(), typings);
            }
        });
        triples.addAll(0, typings);
        return new EventTriples(event, triples, budget);
    }

    @Override
    protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
        List<Triple> fewest = fewer(
                fewer(fewer(all, bySubject, pattern.getSubject()), byPredicate, pattern.getPredicate()),
                byObject,
                pattern.getObject());
        budget.spend(4L * Budget.OBJECT);
        return WrappedIterator.createNoRemove(fewest.iterator()).filterKeep(triple -> {
            boolean fits = fits(pattern.getPredicate(), triple.getPredicate())
                    && fits(pattern.getSubject(), triple.getSubject())
                    && fits(pattern.getObject(), triple.getObject());
            budget.spend(fits ? 2L * Budget.OBJECT : 2);
            return fits;
        });
    }

    @Override
    protected int graphBaseSize() {
        return all.size();
    }

    /** The text that tells a term from most others. */
    static String key(Node node) {
        return node.isURI() ? node.getURI() : node.isLiteral() ? node.getLiteralLexicalForm() : "";
    }

    private List<Triple> fewer(List<Triple> some, Map<String, List<Triple>> index, Node wanted) {
        if (!wanted.isConcrete()) {
            return some;
        }
        budget.spend(key(wanted).length() / 32);
        List<Triple> others = index.getOrDefault(key(wanted), List.of());
        return others.size() < some.size() ? others : some;
    }

    private boolean fits(Node wanted, Node found) {
        if (wanted.isLiteral()) {
            budget.spend(key(wanted).length() / 32);
        }
        return !wanted.isConcrete() || wanted.equals(found);
    }

    private static void add(Map<String, List<Triple>> index, Node node, Triple triple) {
        index.computeIfAbsent(key(node), unused -> new ArrayList<>(2)).add(triple);
    }

    private static void addTypes(Node subject, List<EventType> types, Set<Triple> typings) {
        types.forEach(type ->
                type.terms().forEach(term -> typings.add(Triple.create(subject, TYPE, NodeFactory.createURI(term)))));
    }
}
