package org.ontobus.manet.gateway;

import java.time.Instant;
import java.util.Map;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.ontology.NormalForm;

/**
 * A mesh's event as it waits for the node. A stored format, which needs no schema to be read.
 *
 * @param type the IRI of its type
 * @param expires in milliseconds since the epoch, or 0
 * @param event in the {@link NormalForm}
 */
record Parcel(
        int format,
        String id,
        String type,
        String channel,
        String publisher,
        Map<String, Object> properties,
        int priority,
        long expires,
        boolean persistent,
        String event) {
    static Parcel of(Envelope envelope, boolean persistent) {
        Instant expires = envelope.expires();
        return new Parcel(
                Json.FORMAT,
                envelope.event().id(),
                envelope.event().type().iri(),
                envelope.channel(),
                envelope.publisher(),
                envelope.properties(),
                envelope.priority(),
                expires == null ? 0 : expires.toEpochMilli(),
                persistent,
                NormalForm.write(envelope.event()));
    }
}
