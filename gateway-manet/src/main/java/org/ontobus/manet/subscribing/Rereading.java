package org.ontobus.manet.subscribing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;

/** Reads an event again in another edition, whose axioms and mappings its publisher did not have. */
final class Rereading {
    private Rereading() {}

    /** It, and what is newly mapped from it. Throws a {@link RefusedException} if it is not valid there. */
    static List<Envelope> of(Envelope envelope, Edition from, Edition to) {
        Event event = envelope.event();
        // Every node that does this must give the mapped events the same identities.
        AtomicInteger count = new AtomicInteger();
        Supplier<UUID> ids = () -> UUID.nameUUIDFromBytes((count.getAndIncrement() + " " + event.id()).getBytes(UTF_8));
        EventReader reader = new EventReader(to.ontology(), Limits.DEFAULT, InstantSource.fixed(event.start()), ids);
        Set<EventType> sentAlready = from.ontology().mappedTypes(event.type()).stream()
                .map(type -> to.ontology().typeSystem().typeWithIri(type.iri()))
                .collect(Collectors.toSet());
        return reader.read(Format.JSONLD.write(event)).events().stream()
                .filter(each -> each.id().equals(event.id()) || !sentAlready.contains(each.type()))
                .map(envelope::holding)
                .toList();
    }
}
