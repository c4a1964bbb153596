package org.ontobus.broker.monitoring;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.List;

/** The meters of one scrape. Each scrape has its own, so a series ends with what it measures. */
final class Page implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    /** Micrometer holds what it measures weakly. */
    private final List<Object> measured = new ArrayList<>();

    void add(MeterBinder binder) {
        measured.add(binder);
        binder.bindTo(registry);
    }

    /** {@code tags} are names and values, in turn. */
    void counter(String name, String help, Number value, String... tags) {
        Double count = value.doubleValue();
        measured.add(count);
        FunctionCounter.builder(name, count, Double::doubleValue)
                .description(help)
                .tags(tags)
                .register(registry);
    }

    void gauge(String name, String help, Number value, String... tags) {
        Gauge.builder(name, () -> value).description(help).tags(tags).register(registry);
    }

    void flag(String name, String help, boolean value, String... tags) {
        gauge(name, help, value ? 1 : 0, tags);
    }

    String text() {
        return registry.scrape();
    }

    @Override
    public void close() {
        registry.close();
        measured.clear();
    }
}
