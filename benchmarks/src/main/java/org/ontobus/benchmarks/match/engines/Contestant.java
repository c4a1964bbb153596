package org.ontobus.benchmarks.match.engines;

import org.ontobus.benchmarks.match.workloads.Kind;
import org.ontobus.benchmarks.match.workloads.Workload;

/** The engines, in the order they are listed. */
public enum Contestant {
    /** From SQL text, or XPath where SQL cannot say the filters. */
    ONTOBUS("Ontobus"),
    ONTOBUS_XPATH("Ontobus, from XPath"),
    CEILING("Ceiling"),
    ESPER("Esper"),
    RULER("event-ruler"),
    ARTEMIS("Artemis, scanned"),
    SAXON("Saxon, scanned");

    private final String title;

    Contestant(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isOntobus() {
        return this == ONTOBUS || this == ONTOBUS_XPATH;
    }

    public boolean isPeer() {
        return !isOntobus() && this != CEILING;
    }

    public boolean isScan() {
        return this == ARTEMIS || this == SAXON;
    }

    public boolean runs(Kind kind) {
        return switch (this) {
            case CEILING -> kind == Kind.KEYED || kind == Kind.BOXES;
            case ONTOBUS_XPATH -> kind != Kind.ALERTS;
            default -> true;
        };
    }

    /** An engine with the workload's events, and no subscriptions. */
    public Engine<?> start(Kind kind, Workload workload) {
        return switch (this) {
            case ONTOBUS -> new OntobusIndex(workload, workload.isFlat() ? Language.SQL : Language.XPATH_3);
            case ONTOBUS_XPATH -> new OntobusIndex(workload, Language.XPATH_3);
            case CEILING -> kind == Kind.KEYED ? new KeyedCeiling(workload) : new BoxesCeiling(workload);
            case ESPER -> Locked.ifChanging(new EsperIndex(workload), workload);
            case RULER -> new RulerMachine(workload);
            case ARTEMIS -> new ArtemisScan(workload);
            case SAXON -> new SaxonScan(workload);
        };
    }
}
