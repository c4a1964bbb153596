package org.ontobus.benchmarks.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ontobus.benchmarks.harness.PublicAlerts;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.SchemaFile;

/** Documents, with their schemas and a mapping. */
public enum Feed {
    /** So small that what a mapping costs for each event counts most. */
    READING,
    /** The real CAP 1.2 alerts that are hazards, under the shipped mapping. */
    CAP;

    private static final PublicAlerts ALERTS = PublicAlerts.BESIDE_THE_PROJECT;

    boolean isAvailable() {
        return this == READING || ALERTS.exist();
    }

    EventReader reader(boolean mapped) {
        List<SchemaFile> files = new ArrayList<>();
        if (this == READING) {
            files.addAll(Resources.schemas(Feed.class, "/org/ontobus/benchmarks/normalize/mast.xsd")
                    .files());
        } else {
            files.addAll(Schemas.read(List.of(ALERTS.schema())).files());
        }
        if (mapped) {
            files.addAll((this == READING
                            ? Resources.schemas(Feed.class, "wind.ttl")
                            : Schemas.read(List.of(Path.of("schemas/hazard"))))
                    .files());
        }
        return new EventReader(new Schemas(files).compile());
    }

    /** Those that give one event of their own, and one by the mapping. */
    List<byte[]> documents() {
        List<byte[]> all = this == READING
                ? List.of(Resources.text(Feed.class, "/org/ontobus/benchmarks/normalize/reading.xml")
                        .getBytes(UTF_8))
                : Folders.list(ALERTS.folder().resolve("events")).stream()
                        .map(file -> Folders.read(file, Limits.DEFAULT.eventBytes()))
                        .toList();
        EventReader plain = reader(false);
        EventReader mapped = reader(true);
        return all.stream()
                .filter(document -> count(plain, document) == 1 && count(mapped, document) == 2)
                .toList();
    }

    private static int count(EventReader reader, byte[] document) {
        try {
            return reader.read(document).events().size();
        } catch (RefusedException notOfThisSchema) {
            return 0;
        }
    }
}
