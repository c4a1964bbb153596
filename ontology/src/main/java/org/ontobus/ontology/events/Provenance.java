package org.ontobus.ontology.events;

import java.util.List;
import org.jetbrains.annotations.ApiStatus;

/** The link from an event that a mapping or a rule made to one that it was made from. */
@ApiStatus.Internal
public final class Provenance {
    public static final String DERIVED_FROM = "http://www.w3.org/ns/prov#wasDerivedFrom";

    private Provenance() {}

    /** Whether it has an identity that a mapping minted from an event with a key. */
    static boolean hasKeyedSource(Event event) {
        List<Field> fields = event.root().children();
        Field last = fields.isEmpty() ? null : fields.get(fields.size() - 1);
        return last != null && isLink(last) && last.lexical().startsWith(Event.KEYED);
    }

    /** Whether a mapping made it. A rule's events have such links too, but are of the type that their source named. */
    static boolean isMapped(Event event) {
        return !event.sourceType().equals(event.type().iri())
                && !event.type().terms().contains(event.sourceType());
    }

    /** The identities of the events that it was mapped from. */
    public static List<String> sources(Event event) {
        return !isMapped(event)
                ? List.of()
                : event.root().children().stream()
                        .filter(Provenance::isLink)
                        .map(Field::lexical)
                        .toList();
    }

    public static boolean isLink(Field field) {
        return field.property().iri().equals(DERIVED_FROM);
    }
}
