package org.ontobus.benchmarks.normalize;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import org.ontobus.benchmarks.harness.PublicAlerts;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.ontology.Schemas;

/** Documents, with what each way needs to normalize them. */
enum Corpus {
    /** So small that what is done once for each event counts most. */
    READING,
    ALERT;

    private static final PublicAlerts ALERTS = PublicAlerts.BESIDE_THE_PROJECT;

    boolean isAvailable() {
        return this == READING || ALERTS.exist();
    }

    List<byte[]> documents() {
        return this == READING ? List.of(resource("reading.xml").getBytes(UTF_8)) : ALERTS.valid();
    }

    Schemas schemas() {
        return this == READING
                ? Resources.schemas(Corpus.class, "mast.xsd", "mapping.ttl")
                : Schemas.read(List.of(ALERTS.schema()));
    }

    String xsd() {
        return schemas().files().stream()
                .filter(file -> file.name().endsWith(".xsd"))
                .findFirst()
                .orElseThrow()
                .text();
    }

    String stylesheet() {
        return resource(this + ".xsl");
    }

    String shapes() {
        return resource(this + "-shapes.ttl");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static String resource(String name) {
        return Resources.text(Corpus.class, name);
    }
}
