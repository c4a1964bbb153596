package org.ontobus.manet.coding;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** Works out an event's identity and time from its content, just as its reader did, so that they need not be sent. */
final class Derivations {
    /** How many events of one type, mapped from one source, have their identities worked out. */
    static final int SIBLINGS = 64;

    /** The start of an event whose content gives none. */
    static final Instant UNDATED = Instant.MIN;

    private final TypeSystem system;
    private final Map<String, Long> keyStatements;

    Derivations(Ontology ontology) {
        system = ontology.typeSystem();
        keyStatements = ontology.statements().with("owl:hasKey").stream()
                .collect(Collectors.groupingBy(statement -> statement.subject().toString(), Collectors.counting()));
    }

    /** The event that a reader would make of this content. Its identity counts only if it is keyed. */
    Event read(List<EventType> types, Field root) {
        return NormalForm.ofContent(system, types, root, hasOneKey(types.get(0)), UNDATED);
    }

    /** The identity of the nth event of its type that a mapping made from a keyed one; empty if it names no such source. */
    static String mapped(EventType type, Field root, int nth) {
        return root.children().stream()
                .filter(field -> Provenance.isLink(field) && field.lexical().startsWith(Event.KEYED))
                .reduce((earlier, later) -> later)
                .map(link -> Event.KEYED
                        + new Digest()
                                .add(link.lexical())
                                .add(type.iri())
                                .add(Integer.toString(nth))
                                .hex(32))
                .orElse("");
    }

    /** Which of several keys counts may depend on the order of the files, and two peers must agree. */
    private boolean hasOneKey(EventType type) {
        return type.key() != null
                && type.lineage().stream()
                                .flatMap(each -> each.terms().stream())
                                .filter(system.definitions().keys::containsKey)
                                .mapToLong(term -> keyStatements.getOrDefault(term, 1L))
                                .sum()
                        == 1;
    }
}
