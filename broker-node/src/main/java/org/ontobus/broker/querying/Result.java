package org.ontobus.broker.querying;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/** A row on its way to the subscribers of {@code queries.NAME}. */
public record Result(Posting query, Row row) {
    private static final Set<String> OF_EVERY_EVENT = Set.of("id", "publisher", "timestamp");
    private static final Datatype DECIMAL = Datatype.of(Names.XSD_TYPES + "decimal");

    /** JMS allows only such names, and keeps some for itself and for the broker. */
    private static final Pattern PROPERTY = Pattern.compile(
            "(?!ob_|JMS|_AMQ|__|(?i:null|true|false|not|and|or|between|like|in|is|escape)$)[A-Za-z_]\\w{0,99}");

    private static final int LONGEST_PROPERTY = 1000;

    /** It has no type but its own, so that no subscription to all events gets it. It has the same identity wherever it is made. */
    public Stamp stamp(Ontology ontology) {
        EventType type = requireNonNull(ontology.typeSystem().typeWithIri(Names.QUERY_RESULT));
        List<Field> fields = new ArrayList<>(List.of(field(ontology, "row", Datatype.STRING, row.json())));
        // To a selector, these names mean the event's own properties, and never the message's.
        row.forEach((key, value) -> {
            if (OF_EVERY_EVENT.contains(key) && (value.isNumber() || value.isTextual())) {
                fields.add(field(
                        ontology,
                        key,
                        value.isNumber() ? DECIMAL : Datatype.STRING,
                        value.isNumber() ? value.decimalValue().toPlainString() : value.asText()));
            }
        });
        Instant time = Timeline.instant(row.time()).truncatedTo(ChronoUnit.MILLIS);
        Event event = new Event(
                "urn:uuid:" + UUID.nameUUIDFromBytes((query.id() + row.mark()).getBytes(UTF_8)),
                List.of(type),
                type.iri(),
                Field.node(type.element(), "", fields, 0),
                time,
                time,
                time);
        return new Stamp(event, query.name(), query.name(), ontology.version())
                .with(Disclosure.madeOf(List.of(query.type())));
    }

    /** Its plain values, as properties of the message, so that a selector can test them. */
    public Map<String, Object> properties() {
        Map<String, Object> properties = new HashMap<>();
        row.forEach((key, value) -> {
            Object plain = Values.plain(value);
            if (plain != null
                    && PROPERTY.matcher(key).matches()
                    && !(plain instanceof String text && text.length() > LONGEST_PROPERTY)) {
                properties.put(key, plain);
            }
        });
        return properties;
    }

    private static Field field(Ontology ontology, String name, Datatype datatype, String text) {
        return Field.value(ontology.typeSystem().property(Names.CORE + name), Field.Role.ELEMENT, datatype, text, 0);
    }
}
