package org.ontobus.manet.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records that outlast a restart. Whoever puts them there bounds them. */
public interface Shelf {
    byte @Nullable [] get(String key);

    void put(String key, byte[] record);

    void remove(String key);

    /** The keys that start so, in order. */
    List<String> keys(String prefix);

    /** Returns once all changes so far would survive a crash. */
    void sync();
}
