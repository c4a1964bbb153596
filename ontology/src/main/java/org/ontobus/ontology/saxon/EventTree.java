package org.ontobus.ontology.saxon;

import net.sf.saxon.Controller;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.om.GenericTreeInfo;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.Type;
import net.sf.saxon.value.DateTimeValue;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.xpath.Located;

/** An event as Saxon sees it: a document of local names and trimmed, untyped text. Used by one thread. */
public final class EventTree {
    final Event event;
    final Budget budget;
    final Nodes nodes;
    final Controller controller = new Run(this);
    private @Nullable Regexes regexes;

    /** What each node knows of its tree. */
    static final class Nodes extends GenericTreeInfo {
        final Budget budget;

        Nodes(Budget budget) {
            super(Engine.PROCESSOR.getUnderlyingConfiguration());
            this.budget = budget;
        }
    }

    /** What each function knows of its evaluation. */
    private static final class Run extends Controller {
        final EventTree tree;

        Run(EventTree tree) {
            super(Engine.PROCESSOR.getUnderlyingConfiguration());
            this.tree = tree;
        }
    }

    private EventTree(Event event, Budget budget) {
        Nodes tree = new Nodes(budget);
        this.budget = budget;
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

    public static EventTree of(Event event, Budget budget) {
        return new EventTree(event, budget);
    }

    static EventTree in(XPathContext context) {
        return ((Run) context.getController()).tree;
    }

    /** What one expression costs must not depend on those that ran before it. */
    void begin() {
        regexes = null;
        budget.spend(Budget.OBJECT);
    }

    Regexes regexes() {
        regexes = regexes == null ? new Regexes(budget) : regexes;
        return regexes;
    }
}
