package org.ontobus.broker.access;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;

/**
 * What a message tells of other events than its own. It travels with the message, as two properties.
 *
 * @param original the types of each event in the published document, as in {@code ob_types}, with a bar between; null if it is the only one
 * @param basis the IRIs of the types that a row or an incident is made of, with spaces between; null for any other event
 */
public record Disclosure(
        @Nullable String original, @Nullable String basis) {
    public static final Disclosure NONE = new Disclosure(null, null);
    public static final String ORIGINAL = "ob_originalTypes";
    public static final String BASIS = "ob_basis";

    /** For the events of one document. */
    public static Disclosure ofDocument(List<Event> events, Ontology ontology) {
        return events.size() < 2
                ? NONE
                : new Disclosure(
                        Clearance.stated(events, ontology).stream()
                                .map(event -> EventType.iris(event.types()))
                                .distinct()
                                .collect(joining("|")),
                        null);
    }

    public static Disclosure madeOf(Collection<String> typeIris) {
        return new Disclosure(null, String.join(" ", typeIris));
    }

    public static Disclosure in(Function<String, @Nullable Object> properties) {
        return new Disclosure(
                Objects.toString(properties.apply(ORIGINAL), null), Objects.toString(properties.apply(BASIS), null));
    }
}
