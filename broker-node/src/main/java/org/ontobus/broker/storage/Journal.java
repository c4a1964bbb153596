package org.ontobus.broker.storage;

import java.util.Map;

/** Named maps of short texts that outlive the process. Each change is atomic, and a put is on disk when it returns. */
public interface Journal {
    Map<String, String> read(String map);

    void put(String map, String key, String value);

    void delete(String map, String key);
}
