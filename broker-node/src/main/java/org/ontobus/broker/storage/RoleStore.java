package org.ontobus.broker.storage;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The roles that JAAS gave each user at the last login, by the user's name. Safe for any thread. */
public final class RoleStore {
    private final Records<Roles> records;

    record Roles(List<String> names) {}

    public RoleStore(Journal journal) {
        records = new Records<>(journal, "user-roles", Roles.class, 1);
    }

    public Map<String, List<String>> load() {
        return records.readAll().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().names));
    }

    public void save(String user, List<String> roles) {
        records.put(user, new Roles(roles));
    }
}
