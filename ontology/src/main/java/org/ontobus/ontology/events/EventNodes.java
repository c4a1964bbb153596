package org.ontobus.ontology.events;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/**
 * An event's tree, seen as the graph that it is: one field stands for each node, however many lead to it. The index
 * behind this is built on first need, which most events never have. Used by one thread.
 */
@ApiStatus.Internal
public final class EventNodes {
    private final Event event;
    private final Function<String, List<EventType>> neighbours;
    private @Nullable Index index;
    private @Nullable Boolean hasNamedNodes;

    private record Place(String iri, @Nullable Field parent, int position) {}

    private record Index(IdentityHashMap<Field, Place> places, Map<String, Field> byIri) {}

    /** {@code neighbours} gives, by IRI, the types of the other events of its document. */
    public EventNodes(Event event, Function<String, List<EventType>> neighbours) {
        this.neighbours = neighbours;
        this.event = event;
    }

    public Event event() {
        return event;
    }

    /** The types of the event that a link leads to, if that came in the same document. */
    public List<EventType> typesBehind(Field link) {
        return link.isNode() ? List.of() : neighbours.apply(link.lexical());
    }

    public boolean isRoot(Field field) {
        return same(field, event.root());
    }

    /** Whether the two are one field, and not merely alike. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean same(Field one, Field other) {
        return one == other;
    }

    public static boolean isLiteral(Field field) {
        return !field.isNode() && field.datatype().kind() != Datatype.Kind.LINK;
    }

    /** Whether it is a node that no other field can stand for. */
    public static boolean isPositional(Field field) {
        return field.isNode() && field.lexical().isEmpty() && field.role() != Field.Role.INFERRED;
    }

    /** Whether its source gave it no IRI, as with a nested element or a blank node. */
    public boolean isBlank(Field field) {
        String written = field.lexical();
        return !isLiteral(field)
                && !isRoot(field)
                && (written.isEmpty() || (written.startsWith("#") && written.length() > 1));
    }

    /** The field that holds all that the event says of this one: itself, unless it is a link or a further mention. */
    public Field described(Field field) {
        if (isLiteral(field) || isPositional(field)) {
            return field;
        }
        String iri = iri(field);
        if (iri.equals(event.id())) {
            return event.root();
        }
        if (hasNamedNodes == null) {
            hasNamedNodes = hasNamedNodes(event.root());
        }
        return hasNamedNodes || field.isNode() ? index().byIri.getOrDefault(iri, field) : field;
    }

    /** The IRI of a node or a link. */
    public String iri(Field field) {
        if (isRoot(field)) {
            return event.id();
        }
        boolean absolute = !field.lexical().isEmpty() && !field.lexical().startsWith("#");
        return absolute ? field.lexical() : requireNonNull(index().places.get(field)).iri;
    }

    /** The event's root and every node within it, each once. */
    public List<Field> all() {
        List<Field> all = new ArrayList<>();
        collect(event.root(), all);
        return all;
    }

    /** The RDF term, with a blank node for what has no IRI of its own. */
    public Node term(Field field) {
        if (isLiteral(field)) {
            return EventGraph.literal(field);
        }
        return isBlank(field) ? NodeFactory.createBlankNode(iri(field)) : NodeFactory.createURI(iri(field));
    }

    /** The field for an IRI or a literal that stands outside any event. */
    public static Field field(Property property, Node term) {
        if (!term.isLiteral()) {
            return Field.value(property, Field.Role.ELEMENT, Datatype.LINK, term.toString(), 0);
        }
        String language = term.getLiteralLanguage();
        Datatype datatype = language.isEmpty() ? Datatype.of(term.getLiteralDatatypeURI()) : Datatype.tagged(language);
        return Field.value(property, Field.Role.ELEMENT, datatype, term.getLiteralLexicalForm(), 0);
    }

    /** Its place, as problems name it: {@code /Hazard/area[2]/name}. */
    public String path(Field field) {
        Place place = index().places.get(field);
        if (place == null || place.parent == null) {
            return "/" + event.type().name();
        }
        return path(place.parent)
                + (field.role() == Field.Role.ATTRIBUTE ? "/@" : "/")
                + field.property().name()
                + (place.position > 1 ? "[" + place.position + "]" : "");
    }

    private void collect(Field node, List<Field> all) {
        all.add(node);
        for (Field child : node.children()) {
            if (child.isNode() && child.role() != Field.Role.INFERRED && same(described(child), child)) {
                collect(child, all);
            }
        }
    }

    private static boolean hasNamedNodes(Field node) {
        for (Field child : node.children()) {
            if (child.isNode() && (!child.lexical().isEmpty() || hasNamedNodes(child))) {
                return true;
            }
        }
        return false;
    }

    private Index index() {
        if (index == null) {
            index = new Index(new IdentityHashMap<>(), new HashMap<>());
            index.places.put(event.root(), new Place(event.id(), null, 1));
            index.byIri.put(event.id(), event.root());
            add(Subject.of(event), event.root(), index);
        }
        return index;
    }

    private static void add(Subject subject, Field node, Index index) {
        Map<Property, Integer> counts = new HashMap<>();
        subject.forEachStatement((field, object) -> {
            int position = counts.merge(field.property(), 1, Integer::sum);
            index.places.putIfAbsent(field, new Place(object == null ? "" : object, node, position));
            if (object != null && field.isNode() && index.byIri.putIfAbsent(object, field) == null) {
                add(subject.child(field, object), field, index);
            }
        });
    }
}
