package org.ontobus.ontology.reading;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/**
 * An event as it was read, before it has an identity and a time.
 *
 * @param id the IRI that an RDF source gave it
 * @param types its type, then all its other types
 * @param sourceType the IRI of the type that the source named
 * @param root its content
 * @param line where it starts
 */
public record Draft(@Nullable String id, List<EventType> types, String sourceType, Field root, int line) {
    private static final String TIMESTAMP = Names.CORE + "timestamp";
    private static final String UNTIL = Names.CORE + "until";

    public Event finish(Reading reading, Instant arrival, Supplier<UUID> ids) {
        reading.beginEvent(types.get(0));
        Field timestamp = null;
        Field until = null;
        for (Field field : root.children()) {
            String iri = field.property().iri();
            boolean better = timestamp == null
                    ? iri.equals(TIMESTAMP) || field.property().name().equals("timestamp")
                    : iri.equals(TIMESTAMP) && !timestamp.property().iri().equals(TIMESTAMP);
            timestamp = better ? field : timestamp;
            until = until == null && iri.equals(UNTIL) ? field : until;
            if (field.property().lifePart() != null) {
                checkLife(field, types.get(0), line, reading);
            }
        }
        Instant start = instant(timestamp, arrival, reading);
        Instant end = instant(until, start, reading);
        if (end.isBefore(start)) {
            reading.note(Problem.of(Code.BAD_VALUE, "the event ends before it begins, so its end is ignored"), line);
            end = start;
        }
        return new Event(
                id != null ? id : Identities.of(this, reading, ids), types, sourceType, root, start, end, arrival);
    }

    /** A value that was passed over would leave a warning in force, or nobody told of its end. */
    public static void checkLife(Field field, EventType type, int line, Reading reading) {
        boolean time = field.property().lifePart() == Property.LifePart.EXPIRES;
        boolean fine = field.datatype().kind() == Datatype.Kind.NIL
                || (time
                        ? Life.timeIn(field) != null
                        : Life.idIn(field) != null || field.lexical().equals("#"));
        if (!fine) {
            String name = field.property().name();
            Problem problem = Problem.of(Code.BAD_VALUE, name + (time ? " is no dateTime" : " is no IRI"))
                    .withFound(field.stringValue())
                    .withAllowed(time ? "a dateTime, such as 2030-01-31T18:00:00Z" : "the ob_id of an earlier event");
            int at = field.line() > 0 ? field.line() : line;
            reading.violation(problem.at(at, "/" + type.name() + "/" + name), at);
        }
    }

    private Instant instant(@Nullable Field field, Instant otherwise, Reading reading) {
        Field value = field == null ? null : field.valueField();
        if (field == null || value == null) {
            return otherwise;
        }
        Instant instant = Times.parse(Text.trim(value.lexical()));
        if (instant == null) {
            reading.note(
                    Problem.of(
                                    Code.BAD_VALUE,
                                    field.property().name()
                                            + " is no date or dateTime, so it does not give the event's time")
                            .withFound(value.lexical()),
                    line);
        }
        return instant != null ? instant : otherwise;
    }
}
