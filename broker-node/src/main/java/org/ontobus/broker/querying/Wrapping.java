package org.ontobus.broker.querying;

import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.ontobus.broker.routing.Delivery;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.queries.streaming.Sighting;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;

/**
 * An event as a stream has it. A stored format.
 *
 * <pre>
 * format  channel  publisher  ontology  rule  mesh  mark  the event's normal form
 * </pre>
 */
public final class Wrapping {
    private static final int FORMAT = 1;

    private Wrapping() {}

    /** Of a delivery in the {@link NormalForm}. */
    public static byte[] wrap(Delivery<?> delivery) {
        Stamp stamp = delivery.stamp();
        Encoder out = new Encoder().number(FORMAT);
        Stream.of(
                        stamp.channel(),
                        stamp.publisher(),
                        stamp.ontology(),
                        stamp.rule(),
                        stamp.mesh(),
                        delivery.mark(),
                        delivery.body())
                .forEach(text -> out.text(Objects.requireNonNullElse(text, "")));
        return out.toBytes();
    }

    static Sighting open(byte[] bytes, Ontology ontology, Instant arrival) {
        Decoder in = new Decoder(bytes).version(FORMAT, "an event for the queries");
        String channel = in.text();
        String publisher = in.text();
        String version = in.text();
        String rule = in.text();
        String mesh = in.text();
        String mark = in.text();
        Event event = NormalForm.read(in.text(), ontology, Limits.WIDEST, arrival);
        Stamp stamp = new Stamp(
                event, channel, publisher, version, rule.isEmpty() ? null : rule, mesh.isEmpty() ? null : mesh);
        return new Sighting(event, channel, stamp::get, mark);
    }
}
