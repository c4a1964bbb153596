package org.ontobus.ontology.mapping;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.locating.Locator;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.saxon.EventTree;
import org.ontobus.ontology.saxon.Placing;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.xpath.Located;

/** An event while it is being mapped. Used by one thread. */
final class Source {
    final Event event;
    final Located root;
    final Reading reading;

    /** For all the mappings of this event together. */
    final Budget budget;

    private final Mappings.Reader reader;
    private final Map<EventType, Integer> counts = new HashMap<>();
    private @Nullable EventTree tree;

    Source(Event event, Reading reading, Mappings.Reader reader) {
        this.event = event;
        this.root = Located.root(event);
        this.reading = reading;
        this.budget = Budget.ofMapping(event);
        this.reader = reader;
    }

    EventTree tree() {
        if (tree == null) {
            tree = EventTree.of(event, budget);
            Placing.on(tree, new Locator(reading.types().boundaries()));
        }
        return tree;
    }

    /** How many events of this type have been made from it before. */
    int count(EventType type) {
        return counts.merge(type, 1, Integer::sum) - 1;
    }

    /** The events in what a stylesheet or a query made, or null after reporting what is wrong with them. */
    @Nullable
    List<Draft> read(List<String> documents, @Nullable String contentType, EventType expected, Stated statement) {
        try {
            return documents.stream()
                    .flatMap(document -> reader.read(document, contentType, expected).stream())
                    .toList();
        } catch (RefusedException e) {
            for (Problem problem : e.problems()) {
                String where = problem.path().isEmpty() ? "" : " at " + problem.path();
                fail(statement, problem.saying("makes what is refused" + where + ": " + problem.message()), root);
            }
            return null;
        }
    }

    /** Reports that a statement of a mapping fails on this part of the event. */
    void fail(Stated statement, Problem problem, Located at) {
        String place = statement.file() + (statement.line() > 0 ? ":" + statement.line() : "");
        reading.violation(
                problem.saying("the mapping at " + place + " " + problem.message()),
                at.field().line());
    }

    void fail(Stated statement, String message, Located at) {
        fail(statement, Problem.of(Code.MAPPING_FAILED, message), at);
    }
}
