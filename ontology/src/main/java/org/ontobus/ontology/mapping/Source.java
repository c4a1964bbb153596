package org.ontobus.ontology.mapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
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
    private final List<MappingNote.Veto> vetoes = new ArrayList<>();
    private @Nullable EventTree tree;

    Source(Event event, Reading reading, Mappings.Reader reader) {
        this.event = event;
        this.root = Located.root(withoutNils(event.root()));
        this.reading = reading;
        this.budget = Budget.ofMapping(event);
        this.reader = reader;
    }

    EventTree tree() {
        if (tree == null) {
            tree = EventTree.of(
                    new Event(
                            event.id(),
                            event.types(),
                            event.sourceType(),
                            root.field(),
                            event.start(),
                            event.end(),
                            event.arrival()),
                    budget);
            Placing.on(tree, new Locator(reading.types().boundaries()));
        }
        return tree;
    }

    /** To a mapping a nil element is absent. As empty text it would fail every calculation. */
    @SuppressWarnings("ReferenceEquality") // The same instance means that nothing within it was nil.
    private static Field withoutNils(Field node) {
        List<Field> fields = node.children();
        List<Field> kept = null;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Field clean = field.isNode() ? withoutNils(field) : field;
            boolean nil = field.datatype().kind() == Datatype.Kind.NIL;
            if (kept == null && (nil || clean != field)) {
                kept = new ArrayList<>(fields.subList(0, i));
            }
            if (kept != null && !nil) {
                kept.add(clean);
            }
        }
        return kept == null
                ? node
                : new Field(node.property(), node.role(), node.datatype(), node.lexical(), "", kept, node.line());
    }

    /** Whether all these {@code ob:when}s hold of an item. */
    boolean admits(List<Expression> conditions, Located item) {
        for (Expression condition : conditions) {
            if (!condition.holds(item, this)) {
                if (reader.listener() != null && vetoes.size() < MappingNote.MAX_VETOES) {
                    vetoes.add(
                            new MappingNote.Veto(condition.statement.text(), condition.statement.where(), item.path()));
                }
                return false;
            }
        }
        return true;
    }

    /** Tells a listener what the mapping that has just run did. */
    void tell(Mappings.Mapping mapping, int made) {
        Consumer<MappingNote> listener = reader.listener();
        if (listener != null) {
            listener.accept(new MappingNote(
                    event.id(), mapping.declaration().where(), mapping.to().name(), made, List.copyOf(vetoes)));
            vetoes.clear();
        }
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
