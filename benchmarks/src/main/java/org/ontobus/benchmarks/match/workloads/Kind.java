package org.ontobus.benchmarks.match.workloads;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ontobus.benchmarks.harness.PublicAlerts;

/** The four workloads. */
public enum Kind {
    KEYED,
    BOXES,
    SKEWED,
    ALERTS;

    public String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    public List<Integer> sizes() {
        return this == ALERTS ? List.of(1_000, 100_000) : List.of(1_000, 100_000, 1_000_000);
    }

    public int changesPerSecond() {
        return this == SKEWED ? Skewed.CHANGES_PER_SECOND : 0;
    }

    /** Why it cannot be run with this folder of public data, if it cannot. */
    public Optional<String> lacking(Path shared) {
        PublicAlerts alerts = new PublicAlerts(shared);
        return this == ALERTS && !alerts.exist()
                ? Optional.of("it needs the alerts in " + alerts.folder())
                : Optional.empty();
    }

    public Workload workload(int size, Path shared) {
        return switch (this) {
            case KEYED -> new Keyed(size);
            case BOXES -> new Boxes(size);
            case SKEWED -> new Skewed(size);
            case ALERTS -> new Alerts(CapFiles.read(shared), size);
        };
    }
}
