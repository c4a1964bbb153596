package org.ontobus.broker.storage;

import java.util.List;
import java.util.Map;

/** What Hermes messages have set up that outlives a connection. */
public final class HermesStore {
    private final Records<Subscribed> subscriptions;
    private final Records<Advertised> advertisements;

    /** A subscription, and the destination that its events go to. A stored format. */
    public record Subscribed(String replyTo, SubscriptionRecord subscription) {}

    /** The IRIs of the types that one publisher has advertised. A stored format. */
    public record Advertised(List<String> types) {}

    public HermesStore(Journal journal) {
        subscriptions = new Records<>(journal, "hermes-subscriptions", Subscribed.class, 1);
        advertisements = new Records<>(journal, "advertisements", Advertised.class, 1);
    }

    /** By name. */
    public Map<String, Subscribed> subscriptions() {
        return subscriptions.readAll();
    }

    public void save(String name, Subscribed subscription) {
        subscriptions.put(name, subscription);
    }

    public void delete(String name) {
        subscriptions.delete(name);
    }

    /** By publisher. */
    public Map<String, Advertised> advertisements() {
        return advertisements.readAll();
    }

    public void save(String publisher, Advertised advertised) {
        if (advertised.types().isEmpty()) {
            advertisements.delete(publisher);
        } else {
            advertisements.put(publisher, advertised);
        }
    }
}
