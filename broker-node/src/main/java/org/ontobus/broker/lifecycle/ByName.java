package org.ontobus.broker.lifecycle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Things by the names that they have, or end. Used by one thread at a time. */
final class ByName<T> {
    private final Map<String, List<T>> lists = new HashMap<>();

    void add(List<String> names, T thing) {
        names.forEach(name ->
                lists.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(thing));
    }

    @SuppressWarnings("ReferenceEquality")
    void remove(List<String> names, T thing) {
        names.forEach(name -> lists.computeIfPresent(name, (unused, list) -> {
            list.removeIf(each -> each == thing);
            return list.isEmpty() ? null : list;
        }));
    }

    /** Those under any of the names, once each, in a list that later changes leave alone. */
    List<T> under(List<String> names) {
        List<T> found = new ArrayList<>(0);
        int sources = 0;
        for (String name : names) {
            List<T> list = lists.get(name);
            if (list != null) {
                found.addAll(list);
                sources++;
            }
        }
        if (sources > 1) {
            Set<T> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            found.removeIf(each -> !seen.add(each));
        }
        return found;
    }
}
