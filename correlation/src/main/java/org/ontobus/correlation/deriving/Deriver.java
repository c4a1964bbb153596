package org.ontobus.correlation.deriving;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Limits;

/** Makes events of findings, and takes them through all that a published event goes through. Safe for any thread. */
public final class Deriver {
    private final Ontology ontology;
    private final Limits limits;
    private final Map<String, Stamps> stampsByType = new ConcurrentHashMap<>();

    public Deriver(Ontology ontology, Limits limits) {
        this.ontology = ontology;
        this.limits = limits;
    }

    /**
     * The same arguments give the same events, with the same identities.
     *
     * @throws RefusedException if the event is not valid
     */
    public Derived derive(String rule, Finding finding, String id, Instant arrival) {
        return derive(rule, finding, id, Life.NONE, arrival);
    }

    /** The same, for an event that expires, or ends another. */
    public Derived derive(String rule, Finding finding, String id, Life life, Instant arrival) {
        Stamps stamps = stamps(finding);
        Stamps.Stamped stamped = stamps.stamp(rule, finding, life, new Rows(limits));
        List<Event> events = new ArrayList<>(new EventReader(ontology, limits, () -> arrival, idsFrom(id))
                .compose(stamped.content(), stamps.type(), id, stamped.fields())
                .events());
        Event event = events.get(0);
        if (!stamped.ownTime()) {
            // The type's own time property may be coarser, as a date is.
            Instant start = Instant.ofEpochMilli(finding.start());
            Instant end = Instant.ofEpochMilli(Math.max(finding.start(), finding.end()));
            event = new Event(id, event.types(), event.sourceType(), event.root(), start, end, arrival);
            events.set(0, event);
        }
        events.forEach(each -> Life.checkLength(each, rule.length()));
        byte[] document = Format.JSONLD.write(event).getBytes(UTF_8);
        if (document.length > limits.eventBytes()) {
            throw limits.eventTooLarge();
        }
        return new Derived(rule, Collections.unmodifiableList(events), document, Format.JSONLD.mediaType());
    }

    /** For a rule's tests: reads an event with these values and times as if it had been published. */
    public EventReader.Result imitate(@Nullable String publisher, Finding finding, EventReader reader) {
        Stamps stamps = stamps(finding);
        Stamps.Stamped stamped = stamps.stamp(publisher, finding, Life.NONE, new Rows(limits));
        return reader.compose(stamped.content(), stamps.type(), null, stamped.fields());
    }

    private Stamps stamps(Finding finding) {
        return stampsByType.computeIfAbsent(
                finding.type(), iri -> new Stamps(ontology.type(iri), ontology.typeSystem()));
    }

    private static Supplier<UUID> idsFrom(String id) {
        int[] count = {0};
        return () -> UUID.nameUUIDFromBytes((id + " " + count[0]++).getBytes(UTF_8));
    }
}
