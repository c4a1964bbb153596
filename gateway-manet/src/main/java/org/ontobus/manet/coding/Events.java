package org.ontobus.manet.coding;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.values.Values;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.EventType;

/** Codes one event: its types, identity, content and time. When reading, the known event is null. */
final class Events {
    private final Tape tape;
    private final Values values;
    private final Terms terms;
    private final Fields fields;
    private final Derivations derivations;
    private final Count count = Count.small();

    Events(Tape tape, Values values, Terms terms, Fields fields, Derivations derivations) {
        this.tape = tape;
        this.values = values;
        this.terms = terms;
        this.fields = fields;
        this.derivations = derivations;
    }

    Event code(@Nullable Event given, Instant arrival) {
        EventType type = terms.type(given == null ? "" : given.type().iri());
        Event known =
                given != null ? given : new Event("", List.of(type), "", Fields.UNKNOWN, arrival, arrival, arrival);
        List<EventType> types =
                types(type, known.types().stream().map(EventType::iri).toList());
        String sourceType = sourceType(type, known.sourceType());

        // An identity that is sent comes first, as links may repeat it. One that follows from the content comes after.
        Event read = given == null ? null : derivations.read(types, known.root());
        boolean keyed = known.id().startsWith(Event.KEYED);
        boolean byKey = type.key() != null
                && tape.flag(15, 16, keyed && read != null && read.id().equals(known.id()));
        int nth = keyed && !byKey ? sibling(type, known) : -1;
        boolean byMapping = !byKey && !type.terms().contains(sourceType) && tape.flag(nth >= 0);
        String id = byKey || byMapping ? "" : Terms.checked(values.identity(known.id()));

        Field root = fields.root(known.root(), type, sourceType);
        read = read != null ? read : derivations.read(types, root);
        if (byKey || byMapping) {
            id = byKey ? read.id() : Derivations.mapped(type, root, count.upTo(tape, Derivations.SIBLINGS, nth));
            if (!id.startsWith(Event.KEYED)) {
                throw new Garbage("its identity does not follow from its content");
            }
        }

        boolean dated = !read.start().equals(Derivations.UNDATED);
        Instant start = dated && tape.flag(63, 64, known.start().equals(read.start()))
                ? read.start()
                : values.instant(known.start());
        Instant likelyEnd = read.end().isAfter(read.start()) ? read.end() : start;
        Instant end = tape.flag(63, 64, known.end().equals(likelyEnd)) ? likelyEnd : values.instant(known.end());
        return new Event(id, types, sourceType, root, start, end, arrival);
    }

    private List<EventType> types(EventType type, List<String> known) {
        List<String> lineage = type.lineage().stream().map(EventType::iri).toList();
        if (tape.flag(15, 16, known.equals(lineage))) {
            return type.lineage();
        }
        boolean extended = known.size() > lineage.size()
                && known.subList(0, lineage.size()).equals(lineage);
        List<EventType> types = new ArrayList<>(tape.flag(7, 8, extended) ? type.lineage() : List.of(type));
        for (int left = count.upTo(tape, 1 << 16, known.size() - types.size()); left > 0; left--) {
            types.add(terms.type(tape.isReading() ? "" : known.get(types.size())));
        }
        return List.copyOf(types);
    }

    private String sourceType(EventType type, String known) {
        List<String> own = type.terms().stream().sorted().toList();
        return tape.flag(3, 4, own.contains(known)) ? tape.oneOf(own, own.indexOf(known)) : terms.iri(known);
    }

    private static int sibling(EventType type, Event event) {
        return IntStream.range(0, Derivations.SIBLINGS)
                .filter(nth -> Derivations.mapped(type, event.root(), nth).equals(event.id()))
                .findFirst()
                .orElse(-1);
    }
}
