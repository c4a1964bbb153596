package org.ontobus.cli.manet;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.ontobus.manet.simulation.DurableSimulation;
import org.ontobus.manet.simulation.Outcome;

/** What came of a simulated run, for programs and for people. */
final class Figures {
    final Map<String, Object> json = new LinkedHashMap<>();
    final Map<String, String> text = new LinkedHashMap<>();

    Figures(Outcome outcome) {
        count("published", outcome.published());
        count("wanted", outcome.wanted());
        share("delivered", outcome.delivered(), outcome.wanted());
        count("unwanted", outcome.unwanted());
        count("duplicates", outcome.duplicates());
        count("transmissions", outcome.transmissions());
        count("bytes", outcome.bytes());
        time("airtime", outcome.airtime());
        count("collisions", outcome.collisions());
        time("medianDelay", outcome.delay(0.5));
        time("p95Delay", outcome.delay(0.95));
    }

    Figures(DurableSimulation.Result result) {
        this(result.outcome());
        share("possible", result.possible(), result.outcome().wanted());
        time("bestMedianDelay", result.bestDelay(0.5));
        share("acknowledged", result.receipts(), result.outcome().delivered());
    }

    static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String percent(long part, long whole) {
        return whole == 0 ? "-" : String.format(Locale.ROOT, "%.1f%%", 100.0 * part / whole);
    }

    private void count(String name, long count) {
        json.put(name, count);
        text.put(name, grouped(count));
    }

    private void share(String name, long part, long whole) {
        json.put(name, part);
        text.put(name, grouped(part) + " (" + percent(part, whole) + ")");
    }

    private void time(String name, Duration time) {
        long millis = time.toMillis();
        json.put(name + "Ms", millis);
        text.put(
                name.replaceAll("[A-Z]", " $0").toLowerCase(Locale.ROOT),
                millis < 1000
                        ? millis + " ms"
                        : millis < 7_200_000
                                ? String.format(Locale.ROOT, "%,.1f s", millis / 1e3)
                                : String.format(Locale.ROOT, "%,.1f h", millis / 3.6e6));
    }
}
