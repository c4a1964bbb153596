package org.ontobus.broker.storage;

import java.util.Map;

/** The records of durable subscriptions, by the names of their queues. */
public final class SubscriptionStore {
    private final Records<SubscriptionRecord> records;

    public SubscriptionStore(Journal journal) {
        records = new Records<>(journal, "subscriptions", SubscriptionRecord.class, 1);
    }

    public Map<String, SubscriptionRecord> load() {
        return records.readAll();
    }

    public void save(String name, SubscriptionRecord subscription) {
        records.put(name, subscription);
    }

    public void delete(String name) {
        records.delete(name);
    }
}
