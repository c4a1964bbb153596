package org.ontobus.ontology.events;

import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.WrappedIterator;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Literals;
import org.ontobus.ontology.types.Property;

/** An event's triples. Events are small, so a search is a scan. */
final class EventGraph extends GraphBase {
    private final Set<Triple> triples = new LinkedHashSet<>();

    EventGraph(Event event) {
        add(event.id(), Property.TYPE, NodeFactory.createURI(event.type().iri()));
        for (Subject subject : Subject.all(event)) {
            subject.forEachStatement((field, object) -> add(
                    subject.iri(), field.property(), object == null ? literal(field) : NodeFactory.createURI(object)));
        }
    }

    @Override
    protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
        return WrappedIterator.createNoRemove(triples.iterator())
                .filterKeep(triple -> fits(pattern.getSubject(), triple.getSubject())
                        && fits(pattern.getPredicate(), triple.getPredicate())
                        && fits(pattern.getObject(), triple.getObject()));
    }

    @Override
    protected int graphBaseSize() {
        return triples.size();
    }

    private void add(String subject, Property property, Node object) {
        triples.add(Triple.create(NodeFactory.createURI(subject), NodeFactory.createURI(property.iri()), object));
    }

    private static boolean fits(Node wanted, Node found) {
        return !wanted.isConcrete() || wanted.equals(found);
    }

    static Node literal(Field field) {
        Datatype datatype = field.datatype();
        if (!datatype.language().isEmpty()) {
            return NodeFactory.createLiteralLang(field.lexical(), datatype.language());
        }
        return Literals.typed(field.lexical(), datatype.iri());
    }
}
