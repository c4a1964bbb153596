package org.ontobus.manet.host;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shelf of a node that has no disk. */
public final class MemoryShelf implements Shelf {
    private final NavigableMap<String, byte[]> records = new TreeMap<>();

    @Override
    public byte @Nullable [] get(String key) {
        return records.get(key);
    }

    @Override
    public void put(String key, byte[] record) {
        records.put(key, record);
    }

    @Override
    public void remove(String key) {
        records.remove(key);
    }

    @Override
    public List<String> keys(String prefix) {
        return records.tailMap(prefix).keySet().stream()
                .takeWhile(key -> key.startsWith(prefix))
                .toList();
    }

    @Override
    public void sync() {}
}
