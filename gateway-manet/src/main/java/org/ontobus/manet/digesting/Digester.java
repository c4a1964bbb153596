package org.ontobus.manet.digesting;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.summary.Summary;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;

/**
 * Digests events and summarizes filters, for one ontology. A filter's summary admits the digest of every event that the
 * filter matches. Safe for any thread.
 */
public final class Digester {
    private final Ontology ontology;
    private final Map<EventType, List<Lane>> lanes = new ConcurrentHashMap<>();

    public Digester(Ontology ontology) {
        this.ontology = ontology;
    }

    /** Two types may share a tag, which only lets more through. */
    public int tag(EventType type) {
        return Lane.spread(31L * ontology.version().hashCode() + type.iri().hashCode(), Digest.TAGS);
    }

    /** Its types, as an {@link Advert} has them. */
    public int advertised(Event event) {
        int bits = Advert.bitsOf(tag(event.type()));
        for (EventType type : event.types()) {
            bits |= event.type().isA(type) ? 0 : Advert.bitsOf(tag(type));
        }
        return bits;
    }

    /** Without {@code content}, it tells the type alone. */
    public Digest digest(Event event, boolean content) {
        List<Lane> own = content ? lanes(event.type()) : List.of();
        int buckets = 0;
        for (int i = 0; i < own.size(); i++) {
            buckets |= bucket(own.get(i), event.root(), 0, Digest.ABSENT) << (4 * i);
        }
        boolean open = event.types().size() > event.type().lineage().size();
        Digest digest = new Digest(tag(event.type()), open, own.size(), buckets);
        return Life.of(event).ends().isEmpty() ? digest : digest.asEnding();
    }

    /** Of the events of exactly this type that meet the condition. */
    public Summary summary(EventType type, Condition condition) {
        return new Summarizer(tag(type), lanes(type)).of(condition);
    }

    private List<Lane> lanes(EventType type) {
        return lanes.computeIfAbsent(type, unused -> Lanes.of(ontology.typeSystem(), type));
    }

    private static int bucket(Lane lane, Field at, int depth, int soFar) {
        if (depth == lane.path().size()) {
            int bucket = lane.bucket(at);
            return soFar == Digest.ABSENT || soFar == bucket ? bucket : Digest.UNSURE;
        }
        int bucket = soFar;
        for (Field child : at.children()) {
            if ((child.isElement() || child.role() == Field.Role.ATTRIBUTE)
                    && child.property().name().equals(lane.path().get(depth))) {
                bucket = bucket(lane, child, depth + 1, bucket);
            }
        }
        return bucket;
    }
}
