package org.ontobus.benchmarks.match;

import java.util.List;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;
import org.ontobus.ontology.Schemas;

/** A workload with only its first events, which are quicker to parse. */
record Shortened(Workload whole, List<Document> documents) implements Workload {
    static Workload of(Workload whole, int events) {
        return new Shortened(whole, whole.documents().subList(0, events));
    }

    @Override
    public int size() {
        return whole.size();
    }

    @Override
    public Term filter(int number) {
        return whole.filter(number);
    }

    @Override
    public String root() {
        return whole.root();
    }

    @Override
    public Schemas schemas() {
        return whole.schemas();
    }

    @Override
    public boolean isFlat() {
        return whole.isFlat();
    }

    @Override
    public int changesPerSecond() {
        return whole.changesPerSecond();
    }
}
