package org.ontobus.ontology.saxon;

import net.sf.saxon.Controller;
import net.sf.saxon.om.GenericTreeInfo;
import net.sf.saxon.om.TreeInfo;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.Type;
import net.sf.saxon.value.DateTimeValue;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.xpath.Located;

/** An event as Saxon sees it: a document of local names and trimmed, untyped text. Used by one thread. */
public final class EventTree {
    final Event event;
    final TreeInfo nodes;
    final Controller controller = new Controller(Engine.PROCESSOR.getUnderlyingConfiguration());

    private EventTree(Event event) {
        GenericTreeInfo tree = new GenericTreeInfo(Engine.PROCESSOR.getUnderlyingConfiguration());
        tree.setRootNode(new FieldNode(tree, Located.root(event), Type.DOCUMENT));
        this.event = event;
        this.nodes = tree;
        try {
            // This sets the implicit time zone too, which must not depend on where a node runs.
            controller.setCurrentDateTime(DateTimeValue.fromJavaInstant(event.arrival()));
        } catch (XPathException e) {
            throw new IllegalStateException("an instant has a time zone", e);
        }
    }

    public static EventTree of(Event event) {
        return new EventTree(event);
    }
}
