package org.ontobus.ontology.events;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Property;

/**
 * How long an event is in force, and which earlier events it ends. It ends another if {@link #ends} has one of the other's
 * {@link #names}.
 *
 * @param expires its {@code ob:expires}; the latest, if it has several
 * @param supersedes the names of the events whose place it takes
 * @param cancels the names of those that it withdraws
 */
public record Life(@Nullable Instant expires, List<String> supersedes, List<String> cancels) {
    /** That of most events, which say none of it. */
    @ApiStatus.Internal
    public static final Life NONE = new Life(null, List.of(), List.of());

    /** With the publisher's own properties, at two bytes each, they must fit one record of a broker's journal. */
    private static final int MOST_CHARS = 100_000;

    @ApiStatus.Internal
    public static Life of(Event event) {
        List<Field> fields = event.root().children();
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).property().lifePart() != null) {
                return read(event);
            }
        }
        return NONE;
    }

    /** The names by which an event can be ended: its identity first, and those of the events that it was mapped from. */
    @ApiStatus.Internal
    public static List<String> names(Event event) {
        if (!Provenance.isMapped(event) && KeyedIds.stem(event.id()) == null) {
            return List.of(event.id());
        }
        List<String> names = new ArrayList<>(4);
        addNames(event.id(), names);
        Provenance.sources(event).forEach(source -> addNames(source, names));
        return names;
    }

    /** The identities that it supersedes or cancels, as it gives them and with spaces between; null if there are none. */
    @ApiStatus.Internal
    public static @Nullable String stated(Event event, Property.LifePart part) {
        StringJoiner ids = null;
        List<Field> fields = event.root().children();
        for (int i = 0; i < fields.size(); i++) {
            String id = fields.get(i).property().lifePart() == part ? idIn(fields.get(i), event) : null;
            if (id != null) {
                ids = (ids == null ? new StringJoiner(" ") : ids).add(id);
            }
        }
        return ids == null ? null : ids.toString();
    }

    /** Throws a {@link RefusedException} if the identities in an event, with so many more characters, are too long for a message's properties. */
    @ApiStatus.Internal
    public static void checkLength(Event event, int more) {
        long chars = (long) event.id().length() + event.sourceType().length() + more;
        if (!of(event).isNone()) {
            chars += Objects.toString(stated(event, Property.LifePart.SUPERSEDES), "")
                    .length();
            chars += Objects.toString(stated(event, Property.LifePart.CANCELS), "")
                    .length();
        }
        if (chars > MOST_CHARS) {
            throw new RefusedException(
                    Code.TOO_LARGE,
                    "the event's identity, those that it supersedes or cancels, its channel and its publisher have more than "
                            + MOST_CHARS + " characters in all");
        }
    }

    @ApiStatus.Internal
    public boolean isNone() {
        return expires == null && supersedes.isEmpty() && cancels.isEmpty();
    }

    public boolean isCancellation() {
        return !cancels.isEmpty();
    }

    /** What deliveries carry as {@code ob_expires}. */
    @ApiStatus.Internal
    public @Nullable Long expiresMillis() {
        return expires == null ? null : expires.toEpochMilli();
    }

    public boolean hasExpired(Instant now) {
        return expires != null && !now.isBefore(expires);
    }

    /** What it supersedes, and what it cancels. */
    @ApiStatus.Internal
    public List<String> ends() {
        if (supersedes.isEmpty() || cancels.isEmpty()) {
            return supersedes.isEmpty() ? cancels : supersedes;
        }
        return Stream.concat(supersedes.stream(), cancels.stream()).distinct().toList();
    }

    /** The time that a value of {@code ob:expires} gives; null if it gives none. */
    @ApiStatus.Internal
    public static @Nullable Instant timeIn(Field field) {
        Field value = field.valueField();
        return value == null ? null : Times.parse(Text.trim(value.lexical()));
    }

    /** The identity that a value of {@code ob:supersedes} or {@code ob:cancels} gives; null if it is no IRI. */
    @ApiStatus.Internal
    public static @Nullable String idIn(Field field) {
        Field value = field.isNode() && !field.lexical().isEmpty() ? field : field.valueField();
        String text = value == null ? "" : Text.trim(value.lexical());
        return Names.hasScheme(text) && text.chars().allMatch(c -> c > ' ') ? Names.escape(text) : null;
    }

    private static @Nullable String idIn(Field field, Event event) {
        return field.lexical().equals("#") ? event.id() : idIn(field);
    }

    private static Life read(Event event) {
        Instant expires = null;
        Set<String> supersedes = new LinkedHashSet<>();
        Set<String> cancels = new LinkedHashSet<>();
        for (Field field : event.root().children()) {
            Property.LifePart part = field.property().lifePart();
            if (part == Property.LifePart.EXPIRES) {
                Instant time = timeIn(field);
                expires = expires == null || (time != null && time.isAfter(expires)) ? time : expires;
            } else if (part != null) {
                String id = idIn(field, event);
                if (id != null) {
                    (part == Property.LifePart.CANCELS ? cancels : supersedes).add(nameFor(id, event));
                }
            }
        }
        Life life = new Life(expires, List.copyOf(supersedes), List.copyOf(cancels));
        return life.isNone() ? NONE : life;
    }

    /** The loose parts of a key do not count, unless they alone tell the earlier event from this one. */
    private static String nameFor(String id, Event by) {
        String stem = KeyedIds.stem(id);
        return stem == null || names(by).contains(stem) ? id : stem;
    }

    private static void addNames(String id, List<String> names) {
        names.add(id);
        String stem = KeyedIds.stem(id);
        if (stem != null) {
            names.add(stem);
        }
    }
}
