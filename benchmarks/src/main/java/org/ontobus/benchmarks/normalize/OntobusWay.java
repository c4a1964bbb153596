package org.ontobus.benchmarks.normalize;

import java.time.InstantSource;
import java.util.UUID;
import java.util.function.Supplier;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Limits;

/** Normalizes as a node does. */
final class OntobusWay {
    private final EventReader reader;

    OntobusWay(Corpus corpus, Supplier<UUID> ids) {
        reader = new EventReader(corpus.schemas().compile(), Limits.DEFAULT, InstantSource.system(), ids);
    }

    String normalize(byte[] document) {
        return Format.JSONLD.write(reader.read(document).events().get(0));
    }
}
