package org.ontobus.broker.access;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** What the rights on types mean for documents, and for what is computed from events. */
public final class Clearance {
    public static final String INCIDENT = Names.CORE + "Incident";

    private Clearance() {}

    /** Whether a user may have an event. {@code types} is as in {@code ob_types}. */
    public static boolean mayHave(
            User user, Right right, @Nullable String types, @Nullable String basis, Ontology ontology) {
        // A row has no type that a right could name.
        return (user.may(right, types) || (basis != null && Names.QUERY_RESULT.equals(types)))
                && (basis == null || mayCompute(user, right, List.of(basis.split(" ", -1)), ontology));
    }

    /** Whether a user who may have an event may also have the document that it was published in. */
    public static boolean mayHaveOriginal(User user, Right right, @Nullable String original) {
        return original == null || Stream.of(original.split("\\|", -1)).allMatch(types -> user.may(right, types));
    }

    /** Whether the right covers whatever a rule or a query makes of these types. */
    public static boolean mayCompute(User user, Right right, Collection<String> typeIris, Ontology ontology) {
        return user.mayAll(right)
                || typeIris.stream()
                        .map(ontology.typeSystem()::typeWithIri)
                        .allMatch(type -> type != null && user.mayCompute(right, type));
    }

    /** Whether the right covers all events of each of these types. */
    public static boolean mayEvery(User user, Right right, Collection<String> typeIris, Ontology ontology) {
        return user.mayAll(right)
                || typeIris.stream()
                        .map(ontology.typeSystem()::typeWithIri)
                        .allMatch(type -> type != null && user.mayEvery(right, type));
    }

    /** Whether it quotes the events that it is made of. */
    public static boolean isIncident(EventType type) {
        return type.lineage().stream().anyMatch(each -> each.iri().equals(INCIDENT));
    }

    /** Throws a {@link RefusedException} unless the user may publish all that a document states. What mappings make of that goes with it. */
    public static void checkPublishing(User user, Right right, List<Event> events, Ontology ontology) {
        if (user.mayAll(right)) {
            return;
        }
        for (Event event : stated(events, ontology)) {
            if (!user.may(right, event)) {
                throw user.refusal(right, event.type().name());
            } else if (event.types().size() > event.type().lineage().size()) {
                checkEachType(user, right, event.types(), ontology.typeSystem());
            }
        }
    }

    /**
     * Throws a {@link RefusedException} if an event has been given an excepted type that is not foreseen for its other types. To
     * take it, the node would have to keep the rules and queries on those from some readers, which is not for a publisher to decide.
     */
    public static void checkForeseen(Event event, Logins logins) {
        if (event.types().size() == event.type().lineage().size()) {
            return;
        }
        for (User reader : logins.exceptions()) {
            for (EventType type : event.types()) {
                if (reader.mayEvery(Right.SUBSCRIBE, type) && !reader.may(Right.SUBSCRIBE, event)) {
                    throw new RefusedException(
                            Code.WRONG_TYPE,
                            "the event is both " + type.name() + " and " + reader.name()
                                    + ", which some users may not read; declare a subclass of both, so that queries and rules on "
                                    + type.name() + " are kept from them");
                }
            }
        }
    }

    /** Those that no mapping has made of another of them. */
    static List<Event> stated(List<Event> events, Ontology ontology) {
        if (events.size() < 2) {
            return events;
        }
        Map<String, Event> earlier = new HashMap<>();
        List<Event> stated = new ArrayList<>();
        for (Event event : events) {
            if (Provenance.sources(event).stream()
                    .map(earlier::get)
                    .noneMatch(source -> source != null
                            && ontology.mappedTypes(source.type()).contains(event.type()))) {
                stated.add(event);
            }
            earlier.putIfAbsent(event.id(), event);
        }
        return stated;
    }

    /** RDF can give an event several unrelated types, and a right for one must not reach the subscribers of another. */
    private static void checkEachType(User user, Right right, List<EventType> all, TypeSystem types) {
        List<EventType> defined = all.stream().filter(types::isDefined).toList();
        for (EventType type : all) {
            boolean follows =
                    !type.equals(all.get(0)) && all.stream().anyMatch(other -> !other.equals(type) && other.isA(type));
            boolean covered = user.may(right, type)
                    || (types.isDefined(type)
                            && all.stream().anyMatch(other -> !other.equals(type) && qualifies(other, type, types)))
                    || defined.stream().anyMatch(each -> user.may(right, each) && qualifies(type, each, types));
            if (!follows && !covered) {
                throw user.refusal(right, type.name());
            }
        }
    }

    private static boolean qualifies(EventType type, EventType defined, TypeSystem types) {
        return types.qualifying(defined).contains(type);
    }
}
