package org.ontobus.broker.storage;

import java.util.List;
import org.ontobus.ontology.events.Digest;

/** The unforeseen sets of types that events have had. Safe for any thread. */
public final class MixtureStore {
    private final Records<Mixture> records;

    record Mixture(String types) {}

    public MixtureStore(Journal journal) {
        records = new Records<>(journal, "type-mixtures", Mixture.class, 1);
    }

    public List<String> load() {
        return records.readAll().values().stream().map(Mixture::types).toList();
    }

    /** Returns a short key for it. */
    public String save(String types) {
        String key = new Digest().add(types).hex(32);
        records.put(key, new Mixture(types));
        return key;
    }
}
