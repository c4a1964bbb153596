package org.ontobus.ontology.mapping;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Makes further events from those that are read, by the ontology's {@code ob:Mapping}s. Safe for any thread. */
public final class Mappings {
    private static final int MAX_EVENTS = 100_000;

    private final List<Mapping> mappings;
    private final Map<EventType, List<Mapping>> byType = new ConcurrentHashMap<>();
    private final Lives lives;
    private final Property link;

    /** What mapping needs from the reader of the document. */
    public interface Reader {
        /** The events in what a stylesheet or a query made. */
        List<Draft> read(String document, @Nullable String contentType, EventType expected);

        /** Gives a draft its time, its types and, if it has none, an identity; and validates it. */
        Event finish(Draft draft);

        /** Who wants to know what the mappings do, if anyone. */
        @Nullable
        Consumer<MappingNote> listener();
    }

    /** A mapping from one of its source types; {@code declaration} is the same for them all. */
    record Mapping(
            Stated declaration, EventType from, EventType to, List<Expression> when, boolean optional, Recipe recipe) {}

    private Mappings(List<Mapping> mappings, Lives lives, Property link) {
        this.lives = lives;
        this.mappings = mappings;
        this.link = link;
    }

    public static Mappings compile(List<SchemaFile> files, TypeSystem types, Statements statements, Report report) {
        return new Mappings(
                new MappingCompiler(files, types, statements).compile(report),
                new Lives(types, statements, report),
                types.property(Provenance.DERIVED_FROM));
    }

    /** The types that mappings can make from this one, in any number of steps. */
    public Set<EventType> targets(EventType source) {
        Set<EventType> targets = new LinkedHashSet<>();
        Deque<EventType> open = new ArrayDeque<>(List.of(source));
        while (!open.isEmpty()) {
            EventType type = open.remove();
            mappings.stream()
                    .filter(mapping -> type.isA(mapping.from))
                    .map(Mapping::to)
                    .filter(targets::add)
                    .forEach(open::add);
        }
        return targets;
    }

    /** The event with the expiry and the references that {@code ob:life} gives it. */
    public Event withLife(Event event, Reading reading, Reader reader) {
        return lives.apply(event, reading, reader);
    }

    /** Adds the events that are made from this one, each followed by those that are made from it in turn. */
    public void apply(Event event, Reading reading, Reader reader, List<Event> events) {
        if (!mappings.isEmpty()) {
            apply(event, List.of(), reading, reader, events);
        }
    }

    /** {@code behind} are the mappings that led here, which are not applied again: so a chain always ends. */
    private void apply(Event event, List<Stated> behind, Reading reading, Reader reader, List<Event> events) {
        Source source = null;
        Stated applied = null;
        for (Mapping mapping : of(event)) {
            if (mapping.declaration.equals(applied) || behind.contains(mapping.declaration)) {
                continue;
            }
            applied = mapping.declaration;
            source = source != null ? source : new Source(event, reading, reader);
            for (Draft draft : drafts(mapping, source)) {
                if (events.size() >= MAX_EVENTS) {
                    throw new RefusedException(
                            Code.TOO_LARGE,
                            "the document is mapped to more than " + MAX_EVENTS + " events; send it in parts");
                }
                Event made = reader.finish(linked(draft, source));
                events.add(made);
                List<Stated> chain = new ArrayList<>(behind);
                chain.add(applied);
                apply(made, chain, reading, reader, events);
            }
        }
    }

    /** Only those of a plain event are remembered, since types can be combined in any number of ways. */
    private List<Mapping> of(Event event) {
        List<EventType> types = event.types();
        return types.size() == event.type().lineage().size()
                ? byType.computeIfAbsent(event.type(), type -> from(type.lineage()))
                : from(types);
    }

    private List<Mapping> from(List<EventType> types) {
        return mappings.stream().filter(mapping -> types.contains(mapping.from)).toList();
    }

    private static List<Draft> drafts(Mapping mapping, Source source) {
        Reading reading = source.reading;
        reading.beginEvent(mapping.to);
        reading.enter(mapping.to.name(), 0);
        List<Draft> drafts = source.admits(mapping.when, source.root) ? mapping.recipe.drafts(source) : null;
        if (drafts != null && drafts.isEmpty() && !mapping.optional) {
            source.fail(
                    mapping.declaration,
                    "yields nothing from this " + source.event.type().name()
                            + "; if that is no fault, say ob:optional true",
                    source.root);
        }
        reading.leave();
        source.tell(mapping, drafts == null ? 0 : drafts.size());
        return drafts == null ? List.of() : drafts;
    }

    /** With the link to its source. If that has a key, the same document gives the same identities again. */
    private Draft linked(Draft draft, Source source) {
        Event from = source.event;
        EventType type = draft.types().get(0);
        String id = from.id().equals(draft.id()) ? null : draft.id();
        if (id == null && type.key() == null && from.isKeyed()) {
            id = Event.KEYED
                    + new Digest()
                            .add(from.id())
                            .add(type.iri())
                            .add(Integer.toString(source.count(type)))
                            .hex(32);
        }
        List<Field> fields = new ArrayList<>(draft.root().children());
        if (fields.stream().noneMatch(Provenance::isLink)) {
            // All the way back, so that ending the first source ends this one too.
            Provenance.sources(from)
                    .forEach(earlier ->
                            fields.add(Field.value(link, Field.Role.ELEMENT, Datatype.LINK, earlier, draft.line())));
            fields.add(Field.value(link, Field.Role.ELEMENT, Datatype.LINK, from.id(), draft.line()));
        }
        return new Draft(
                id,
                draft.types(),
                from.sourceType(),
                Field.node(draft.root().property(), "", fields, draft.line()),
                draft.line());
    }
}
