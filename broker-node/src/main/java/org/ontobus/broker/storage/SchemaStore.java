package org.ontobus.broker.storage;

import org.ontobus.ontology.Schemas;

/** The schema files that a node was last started with. */
public final class SchemaStore {
    private static final String CURRENT = "current";

    private final Records<Schemas> records;

    public SchemaStore(Journal journal) {
        records = new Records<>(journal, "schemas", Schemas.class, 1);
    }

    public Schemas load() {
        return records.readAll().getOrDefault(CURRENT, Schemas.NONE);
    }

    public void save(Schemas schemas) {
        records.put(CURRENT, schemas);
    }
}
