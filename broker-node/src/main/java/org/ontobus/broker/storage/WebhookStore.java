package org.ontobus.broker.storage;

import java.util.Map;

/** The node's webhooks, by name. Safe for any thread. */
public final class WebhookStore {
    private final Records<WebhookRecord> records;

    public WebhookStore(Journal journal) {
        records = new Records<>(journal, "webhooks", WebhookRecord.class, 1);
    }

    public Map<String, WebhookRecord> load() {
        return records.readAll();
    }

    public void save(String name, WebhookRecord record) {
        records.put(name, record);
    }

    public void delete(String name) {
        records.delete(name);
    }
}
