package org.ontobus.broker.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ontobus.broker.storage.Revision;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;

class CatalogTest {
    @Test
    void afterAnUpgradeThatChangesTheCoreItNamesTheVersionThatEventsCarry() {
        Ontology now = Schemas.NONE.compile();
        String earlier =
                Schemas.NONE.compileOn(now.core() + "\nob:Former a owl:Class .").version();
        Revision stored = new Revision(1, "", "", "start", earlier, 0, List.of(), Map.of(), List.of());

        Catalog catalog = Catalog.of(List.of(stored), now);

        assertThat(catalog.ontology()).isEqualTo(now.version()).isNotEqualTo(earlier);
        assertThat(catalog.history().get(0).ontology()).isEqualTo(earlier);
    }
}
