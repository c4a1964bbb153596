package org.ontobus.broker.routing;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.SubscriptionIndex;

/**
 * Matches stored events against some subscriptions, apart from the index that routes. Used by one thread.
 *
 * @param <T> what the caller knows a subscription by
 */
public final class Sieve<T> {
    private final Plan<?> plan;
    private final Limits limits;
    private final SubscriptionIndex<T> index = new SubscriptionIndex<>();
    private final Map<T, Recipient> recipients = new HashMap<>();
    private final Set<String> wanted = new HashSet<>();
    private final Map<List<String>, Boolean> verdicts = new HashMap<>();

    Sieve(Plan<?> plan, Limits limits) {
        this.plan = plan;
        this.limits = limits;
    }

    /** Those of some types that an ontology has, with their supertypes there. The root type is always one. */
    public static List<EventType> typesOf(List<String> iris, Ontology ontology) {
        Set<EventType> types = new LinkedHashSet<>();
        iris.stream()
                .map(ontology.typeSystem()::typeWithIri)
                .filter(Objects::nonNull)
                .forEach(types::add);
        List.copyOf(types).forEach(type -> types.addAll(type.lineage()));
        types.add(ontology.baseEvent());
        return List.copyOf(types);
    }

    public Ontology ontology() {
        return plan.ontology;
    }

    /** Throws a {@link RefusedException} if the subscription's type or names are gone. */
    public void add(T subscription, SubscriptionRecord record, Recipient recipient) {
        Filter filter = plan.compile(record);
        if (!recipient.equals(Recipient.ANYONE)) {
            recipients.put(subscription, recipient);
        }
        index.add(subscription, filter);
        wanted.add(filter.type().iri());
        verdicts.clear();
    }

    /** Whether an event of these types is worth reading. */
    public boolean mayWant(List<String> types) {
        return verdicts.computeIfAbsent(
                types, unused -> typesOf(types, plan.ontology).stream().anyMatch(type -> wanted.contains(type.iri())));
    }

    public List<T> match(Stamp stamp, Function<String, @Nullable Object> properties, BiConsumer<T, String> failures) {
        if (recipients.isEmpty()) {
            return index.match(stamp.candidate(properties, limits), failures);
        }
        // A stamp that was stored has left this with its message.
        String basis = stamp.disclosure().basis() != null
                        || !Clearance.isIncident(stamp.event().type())
                ? stamp.disclosure().basis()
                : Objects.toString(properties.apply(Disclosure.BASIS), null);
        Predicate<T> cleared =
                each -> recipients.getOrDefault(each, Recipient.ANYONE).mayHave(stamp.event(), basis, plan.ontology);
        return index
                .match(stamp.candidate(properties, limits), (each, reason) -> {
                    if (cleared.test(each)) {
                        failures.accept(each, reason);
                    }
                })
                .stream()
                .filter(cleared)
                .toList();
    }
}
