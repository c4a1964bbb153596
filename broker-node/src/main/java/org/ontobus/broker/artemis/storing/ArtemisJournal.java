package org.ontobus.broker.artemis.storing;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.config.PersistedKeyValuePair;
import org.ontobus.broker.storage.Journal;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Keeps our records in Artemis' bindings journal, beside the queues that they describe. */
public record ArtemisJournal(StorageManager storage) implements Journal {
    @Override
    public Map<String, String> read(String map) {
        return storage.getPersistedKeyValuePairs(map).values().stream()
                .collect(Collectors.toMap(PersistedKeyValuePair::getKey, PersistedKeyValuePair::getValue));
    }

    @Override
    public void put(String map, String key, String value) {
        try {
            storage.storeKeyValuePair(new PersistedKeyValuePair(map, key, value));
        } catch (Exception e) {
            throw unwritable(e);
        }
    }

    @Override
    public void delete(String map, String key) {
        try {
            storage.deleteKeyValuePair(map, key);
        } catch (Exception e) {
            throw unwritable(e);
        }
    }

    private static RefusedException unwritable(Exception e) {
        return new RefusedException(Code.UNAVAILABLE, "the journal cannot be written: " + e.getMessage());
    }
}
