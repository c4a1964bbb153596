package org.ontobus.ontology.reasoning;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** The ontology's class definitions, compiled. Safe for any thread. */
public final class Reasoner {
    private final Rules rules;
    private final Individuals individuals;

    /** Whether a node can contradict the ontology, or give its class to another. */
    private final boolean nodesMatter;

    public Reasoner(TypeSystem types) {
        rules = new Rules(types);
        individuals = new Individuals(rules);
        nodesMatter = !rules.clashes.isEmpty() || !rules.only.isEmpty();
    }

    /** The event with every type that it qualifies for. One that contradicts the ontology is reported. */
    public Event classify(Event event, Reading reading) {
        if (isSettled(event)) {
            return event;
        }
        EventNodes nodes = new EventNodes(event, reading::typesOf);
        Inference inference = new Inference(
                rules,
                individuals,
                nodes,
                nodesMatter || asksAboutNodes(event) || hasLinkBack(event.root(), event.id()));
        BitSet classes = inference.classes(event.root());
        if (nodesMatter) {
            reading.beginEvent(event.type());
            inference.findContradictions((field, problem) -> reading.violation(
                    problem.at(0, nodes.path(field)),
                    field.line() > 0 ? field.line() : event.root().line()));
        }
        List<EventType> all = rules.types.types();
        Set<EventType> types = new LinkedHashSet<>(event.types());
        for (int i = classes.nextSetBit(0); i >= 0 && i < all.size(); i = classes.nextSetBit(i + 1)) {
            types.add(all.get(i));
        }
        return types.size() == event.types().size() ? event : event.withTypes(List.copyOf(types));
    }

    /** Tells which nodes of one event are in which classes, by all the rules. For one thread. */
    public BiPredicate<Field, EventType> membership(EventNodes nodes) {
        Inference inference = new Inference(rules, individuals, nodes, true);
        return (field, type) -> inference.classes(field).get(rules.number(type));
    }

    /** The IRIs of the types that the ontology states for a named thing. */
    public List<String> statedTypes(String iri) {
        List<Field> about = individuals.about(iri);
        return about.isEmpty()
                ? List.of()
                : about.stream()
                        .filter(field -> field.property().equals(Property.TYPE))
                        .map(Field::lexical)
                        .toList();
    }

    /** The types that every value of the property has, by its ranges. */
    public List<EventType> rangeOf(Property property) {
        BitSet classes = new BitSet();
        rules.addAll(classes, rules.ranges(property));
        List<EventType> all = rules.types.types();
        return classes.stream()
                .filter(number -> number < all.size())
                .mapToObj(all::get)
                .toList();
    }

    /** The common case, told without allocating: the event's fields lead to nothing that its type does not. */
    private boolean isSettled(Event event) {
        BitSet known = rules.of(event.type());
        int typeCount = rules.types.types().size();
        int count = 0;
        for (int i = known.nextSetBit(0); i >= 0 && i < typeCount; i = known.nextSetBit(i + 1)) {
            count++;
        }
        if (nodesMatter
                || count != event.type().lineage().size()
                || count != event.types().size()
                || rules.listed.containsKey(event.id())
                || !individuals.about(event.id()).isEmpty()) {
            return false;
        } else if (rules.effects.isEmpty()) {
            return true;
        }
        for (Field field : event.root().children()) {
            Rules.Effects effects = rules.effects.get(field.property());
            if (effects != null && (!effects.some.isEmpty() || !Rules.contains(known, effects.onSubject))) {
                return false;
            }
        }
        return !hasLinkBack(event.root(), event.id());
    }

    private boolean asksAboutNodes(Event event) {
        for (Field field : event.root().children()) {
            Rules.Effects effects = EventNodes.isLiteral(field) ? null : rules.effects.get(field.property());
            if (effects != null && !effects.some.isEmpty()) {
                return true;
            }
        }
        return !individuals.about(event.id()).isEmpty();
    }

    /** A node that points back to the event gives it the range of that property. */
    private static boolean hasLinkBack(Field node, String id) {
        for (Field field : node.children()) {
            boolean back = field.isNode()
                    ? field.role() != Field.Role.INFERRED && hasLinkBack(field, id)
                    : field.datatype().kind() == Datatype.Kind.LINK
                            && (field.lexical().equals("#") || field.lexical().equals(id));
            if (back) {
                return true;
            }
        }
        return false;
    }
}
