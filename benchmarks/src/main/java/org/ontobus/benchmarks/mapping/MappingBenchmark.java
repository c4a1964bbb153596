package org.ontobus.benchmarks.mapping;

import java.util.List;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One call is one document, each of the feed's in turn. */
@State(Scope.Thread)
public class MappingBenchmark {
    @Param
    Feed feed;

    private List<byte[]> documents;
    private EventReader unmapped;
    private EventReader mapped;
    private int next;

    @Setup
    public void prepare() {
        documents = feed.documents();
        unmapped = feed.reader(false);
        mapped = feed.reader(true);
    }

    @Benchmark
    public String unmapped() {
        return Format.JSONLD.write(unmapped.read(document()).events().get(0));
    }

    @Benchmark
    public String mapped() {
        return Format.JSONLD.write(mapped.read(document()).events().get(1));
    }

    @Benchmark
    public void both(Blackhole sink) {
        mapped.read(document()).events().forEach(event -> sink.consume(Format.JSONLD.write(event)));
    }

    private byte[] document() {
        next = (next + 1) % documents.size();
        return documents.get(next);
    }
}
