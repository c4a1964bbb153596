package org.ontobus.manet.subscribing;

import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/** The headers and properties that a selector sees on the mesh, which are those that a node would give the event. */
public final class Stamps {
    private Stamps() {}

    public static @Nullable Object of(Envelope envelope, Edition edition, String name) {
        Event event = envelope.event();
        return switch (name) {
            case "ob_id" -> event.id();
            case "ob_type" -> event.type().name();
            case "ob_typeIri" -> event.type().iri();
            case "ob_types" -> EventType.iris(event.types());
            case "ob_sourceType" -> event.sourceType();
            case "ob_time" -> event.start().toEpochMilli();
            case "ob_timeEnd" -> event.end().toEpochMilli();
            case "ob_expires" -> Life.of(event).expiresMillis();
            case "ob_supersedes" -> Life.stated(event, Property.LifePart.SUPERSEDES);
            case "ob_cancels" -> Life.stated(event, Property.LifePart.CANCELS);
            case "ob_channel" -> envelope.channel();
            case "ob_publisher" -> envelope.publisher().isEmpty() ? "anonymous" : envelope.publisher();
            case "ob_ontology" -> edition.ontology().version();
            case "JMSPriority", "AMQPriority" -> envelope.priority();
            case "JMSExpiration", "AMQExpiration" ->
                envelope.expires() == null ? 0L : envelope.expires().toEpochMilli();
            default -> envelope.properties().get(name);
        };
    }
}
