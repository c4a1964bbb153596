package org.ontobus.subscription.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;

/** The machinery of {@code SubscriptionIndex}. Any thread may match, but only one at a time may call the rest. */
public final class Index {
    private final Map<EventType, Bucket> byType = new ConcurrentHashMap<>();
    private final Map<Object, Entry> bySubscription = new HashMap<>();
    private final Map<Entry, Entry> entries = new HashMap<>();
    private final Clauses clauses = new Clauses();
    private final Pool<Condition> skeletons = new Pool<>();
    private final Pool<Form> forms = new Pool<>();
    private final Pool<Object> constants = new Pool<>();

    /** Whether there are events of its type on which the index spares a filter from being tried. */
    public static boolean narrows(Condition condition) {
        return new Clauses()
                .of(condition).stream()
                        .noneMatch(clause -> clause.ranges().isEmpty()
                                && clause.keys().stream().noneMatch(Clause.Key::isSelective)
                                && clause.tolerance() == Doubt.NEVER);
    }

    public void add(Object subscription, EventType type, Condition condition) {
        remove(subscription);
        List<Object> own = new ArrayList<>();
        Condition skeleton = skeletons.share(Skeleton.of(condition, own));
        own.replaceAll(constant -> constant instanceof String ? constants.share(constant) : constant);
        Entry entry = new Entry(type, skeleton, skeleton.hashCode(), own.toArray());
        Entry same = entries.putIfAbsent(entry, entry);
        bySubscription.put(subscription, same != null ? same : entry);
        if (same != null) {
            join(same, subscription);
            return;
        }
        List<Clause> all = clauses.of(condition);
        entry.several = all.size() > 1;
        entry.subscribers = subscription;
        Bucket top = byType.computeIfAbsent(type, Bucket::new);
        List<Entry.Holder> holders = new ArrayList<>(1);
        Bucket.Placing placing = new Bucket.Placing() {
            @Override
            public Rows.Row row(Clause rest, int copies) {
                entry.several |= copies > 1;
                return Rows.row(forms.share(new Form(rest)), entry, rest, constants);
            }

            @Override
            public void heldBy(Entry.Holder holder) {
                holders.add(holder);
            }
        };
        all.forEach(clause -> top.add(clause, 1, placing));
        entry.heldBy(holders);
    }

    public void remove(Object subscription) {
        Entry entry = bySubscription.remove(subscription);
        if (entry != null && !(entry.subscribers instanceof Crowd crowd && crowd.remove(subscription))) {
            entries.remove(entry);
            entry.retire();
            byType.computeIfPresent(entry.type, (type, top) -> top.isEmpty() ? null : top);
        }
    }

    public int size() {
        return bySubscription.size();
    }

    /** Safe for any thread. */
    public boolean hasAnyTo(EventType type) {
        return byType.containsKey(type);
    }

    public int distinctFilters() {
        return entries.size();
    }

    public List<Object> match(Candidate candidate, BiConsumer<Object, String> failures) {
        Search search = new Search(candidate, failures);
        List<EventType> types = candidate.event().types();
        for (int i = 0; i < types.size(); i++) {
            Bucket top = byType.get(types.get(i));
            if (top != null) {
                top.search(search, Doubt.NONE);
            }
        }
        return search.finish();
    }

    private static void join(Entry entry, Object subscription) {
        if (entry.subscribers instanceof Crowd crowd) {
            crowd.add(subscription);
        } else {
            Crowd crowd = new Crowd();
            crowd.add(requireNonNull(entry.subscribers));
            crowd.add(subscription);
            entry.subscribers = crowd;
            entry.unname();
        }
    }
}
