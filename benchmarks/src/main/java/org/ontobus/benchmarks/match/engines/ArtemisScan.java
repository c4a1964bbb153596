package org.ontobus.benchmarks.match.engines;

import java.util.HashMap;
import java.util.Map;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.selector.filter.BooleanExpression;
import org.apache.activemq.artemis.selector.filter.FilterException;
import org.apache.activemq.artemis.selector.filter.Filterable;
import org.apache.activemq.artemis.selector.impl.SelectorParser;
import org.jspecify.annotations.Nullable;
import org.ontobus.benchmarks.match.workloads.Item;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/**
 * Artemis' selectors, with no broker around them. A flat event's fields are a message's properties. Properties cannot
 * nest, so other events are its body, under {@code XPATH} selectors, each of which parses it again.
 */
final class ArtemisScan extends Scan<BooleanExpression, Filterable> {
    private record Properties(Map<SimpleString, Object> values, String body) implements Filterable {
        @Override
        public <T> T getBodyAs(Class<T> type) {
            return type.cast(body);
        }

        @Override
        public @Nullable Object getProperty(SimpleString name) {
            return values.get(name);
        }

        @Override
        public @Nullable Object getLocalConnectionId() {
            return null;
        }
    }

    private final String root;
    private final boolean flat;

    ArtemisScan(Workload workload) {
        super(
                workload.size(),
                workload.trimmedEvents().stream()
                        .map(event -> message(workload, event))
                        .toList());
        root = workload.root();
        flat = workload.isFlat();
    }

    private static Filterable message(Workload workload, Item event) {
        if (!workload.isFlat()) {
            return new Properties(Map.of(), event.xml(workload.root(), ""));
        }
        Map<SimpleString, Object> properties = new HashMap<>();
        event.fields().forEach((name, values) -> properties.put(SimpleString.of(name), values.get(0)));
        return new Properties(properties, "");
    }

    @Override
    public String express(Term filter) {
        return flat
                ? Language.SQL.write(root, filter)
                : "XPATH " + Language.quote(Language.XPATH_1.write(root, filter));
    }

    @Override
    BooleanExpression compile(String filter) {
        try {
            return SelectorParser.parse(filter);
        } catch (FilterException e) {
            throw new IllegalArgumentException(filter, e);
        }
    }

    @Override
    boolean matches(BooleanExpression filter, Filterable event) {
        try {
            return filter.matches(event);
        } catch (FilterException e) {
            throw new IllegalStateException(filter + " failed", e);
        }
    }
}
