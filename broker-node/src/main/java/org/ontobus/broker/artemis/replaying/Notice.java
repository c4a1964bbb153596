package org.ontobus.broker.artemis.replaying;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;

/**
 * An event of the root type that the node writes itself, and that only says which others are ended.
 *
 * @param source the message that a publisher of it would have sent
 */
record Notice(Incoming source, Stamp stamp) {
    static final String MEDIA_TYPE = Format.JSONLD.mediaType();

    private static final String CORE = "urn:ontobus:core#";

    /** {@code id} is empty for a new one. */
    static Notice of(
            String id,
            boolean cancels,
            Collection<String> ended,
            String publisher,
            Ontology ontology,
            Routing routing) {
        ObjectNode document = JsonNodeFactory.instance
                .objectNode()
                .put("@type", ontology.baseEvent().iri());
        if (!id.isEmpty()) {
            document.put("@id", id);
        }
        ArrayNode links = document.putArray(CORE + (cancels ? "cancels" : "supersedes"));
        ended.forEach(each -> links.addObject().put("@id", each));
        Event event = new EventReader(ontology, Limits.WIDEST, routing.clock(), routing.ids())
                .read(document.toString(), MEDIA_TYPE, ontology.baseEvent())
                .events()
                .get(0);
        CoreMessage message = Outgoing.text(document.toString());
        message.setAddress("events")
                .setTimestamp(event.arrival().toEpochMilli())
                .setRoutingType(RoutingType.MULTICAST);
        return new Notice(
                new Incoming(message, null, Limits.WIDEST), new Stamp(event, "", publisher, ontology.version()));
    }
}
