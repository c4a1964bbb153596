package org.ontobus.benchmarks.match.engines;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EventSender;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import com.espertech.esper.runtime.client.EPStatement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.benchmarks.match.engines.EsperFilter.Column;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/**
 * Esper's filter index. Each form of filter is one statement, compiled beforehand, and each subscription is a context
 * partition of it, which is several times faster and smaller than a statement each.
 */
final class EsperIndex implements Engine<EsperIndex.Partition> {
    /** The event that starts a partition, and where it goes. */
    record Partition(Form form, List<Object> values) {}

    private record Form(EventSender start, EventSender stop) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Row(EventSender sender, @Nullable Object[] values) {}

    /** Esper calls it by reflection, on the thread that sent the event. */
    public static final class Subscriber {
        private final Found found = new Found();
        private final Set<Integer> seen = new HashSet<>();
        private final boolean severalRows;

        Subscriber(boolean severalRows) {
            this.severalRows = severalRows;
        }

        public void update(Integer subscription) {
            if (!severalRows || seen.add(subscription)) {
                found.add(subscription);
            }
        }
    }

    private final EPRuntime runtime;
    private final Subscriber subscriber;
    private final Map<String, Form> forms = new HashMap<>();
    private final Row[][] events;

    EsperIndex(Workload workload) {
        boolean changes = workload.changesPerSecond() > 0;
        Map<String, EsperFilter> examples = new LinkedHashMap<>();
        workload.examples().stream()
                .map(EsperFilter::of)
                .forEach(filter -> examples.putIfAbsent(filter.expression(), filter));
        Map<Set<String>, Set<Column>> columns = new LinkedHashMap<>();
        examples.values()
                .forEach(filter -> columns.computeIfAbsent(filter.blocks(), unused -> new LinkedHashSet<>())
                        .addAll(filter.columns()));
        List<EsperRows> tables = columns.entrySet().stream()
                .map(table -> new EsperRows(table.getKey(), List.copyOf(table.getValue())))
                .toList();

        Configuration configuration = configure();
        tables.forEach(table -> configuration
                .getCommon()
                .addEventType(
                        rowType(table.blocks()),
                        table.columns().stream().map(Column::name).toArray(String[]::new),
                        table.columns().stream()
                                .map(column -> column.numeric() ? Double.class : String.class)
                                .toArray()));
        List<EsperFilter> filters = List.copyOf(examples.values());
        String module = IntStream.range(0, filters.size())
                .mapToObj(form -> statements(form, filters.get(form), changes))
                .collect(joining());
        runtime = EPRuntimeProvider.getRuntime(UUID.randomUUID().toString(), configuration);
        subscriber = new Subscriber(!workload.isFlat());
        for (EPStatement statement : deploy(runtime, module, configuration)) {
            if (statement.getName().startsWith("match")) {
                statement.setSubscriber(subscriber);
            }
        }
        Function<String, EventSender> senders = runtime.getEventService()::getEventSender;
        for (int form = 0; form < filters.size(); form++) {
            forms.put(
                    filters.get(form).expression(),
                    new Form(senders.apply("Start" + form), senders.apply("Stop" + form)));
        }
        Map<EsperRows, EventSender> rowSenders = new LinkedHashMap<>();
        tables.forEach(table -> rowSenders.put(table, senders.apply(rowType(table.blocks()))));
        events = workload.trimmedEvents().stream()
                .map(event -> rowSenders.entrySet().stream()
                        .flatMap(table ->
                                table.getKey().of(event).stream().map(values -> new Row(table.getValue(), values)))
                        .toArray(Row[]::new))
                .toArray(Row[][]::new);
    }

    /** No clock, no ordering between threads, and no statement locks: where there are changes, it is {@link Locked}. */
    private static Configuration configure() {
        Configuration configuration = new Configuration();
        configuration.getCompiler().getByteCode().setAllowSubscriber(true);
        configuration.getRuntime().getThreading().setInternalTimerEnabled(false);
        configuration.getRuntime().getThreading().setListenerDispatchPreserveOrder(false);
        configuration.getRuntime().getThreading().setInsertIntoDispatchPreserveOrder(false);
        configuration.getRuntime().getExecution().setDisableLocking(true);
        return configuration;
    }

    private static String rowType(Set<String> blocks) {
        return "Row_" + String.join("", blocks).replace('/', '_');
    }

    /** A partition that can end costs a second filter, so they can only where there are changes. */
    private static String statements(int form, EsperFilter example, boolean changes) {
        String parameters = IntStream.range(0, example.values().size())
                .mapToObj(at -> ", p" + at + (example.values().get(at) instanceof String ? " string" : " double"))
                .collect(joining());
        return """
                @public @buseventtype create objectarray schema Start%1$d(id int%2$s);
                @public @buseventtype create objectarray schema Stop%1$d(id int);
                create context Form%1$d initiated by Start%1$d as s %3$s;
                @name('match%1$d') context Form%1$d select context.s.id from %4$s(%5$s);
                """.formatted(
                        form,
                        parameters,
                        changes ? "terminated by Stop" + form + "(id = s.id)" : "",
                        rowType(example.blocks()),
                        example.expression());
    }

    private static EPStatement[] deploy(EPRuntime runtime, String module, Configuration configuration) {
        try {
            EPCompiled compiled =
                    EPCompilerProvider.getCompiler().compile(module, new CompilerArguments(configuration));
            return runtime.getDeploymentService().deploy(compiled).getStatements();
        } catch (EPCompileException | EPDeployException e) {
            throw new IllegalArgumentException(module, e);
        }
    }

    @Override
    public Partition express(Term filter) {
        EsperFilter written = EsperFilter.of(filter);
        return new Partition(requireNonNull(forms.get(written.expression()), written.expression()), written.values());
    }

    @Override
    public void add(Integer subscription, Partition filter) {
        Object[] start = new Object[filter.values().size() + 1];
        start[0] = subscription;
        for (int at = 1; at < start.length; at++) {
            start[at] = filter.values().get(at - 1);
        }
        filter.form().start().sendEvent(start);
    }

    @Override
    public void remove(Integer subscription, Partition filter) {
        filter.form().stop().sendEvent(new Object[] {subscription});
    }

    @Override
    public int events() {
        return events.length;
    }

    @Override
    public int match(int event) {
        subscriber.found.clear();
        subscriber.seen.clear();
        for (Row row : events[event]) {
            row.sender().sendEvent(row.values());
        }
        return subscriber.found.size();
    }

    @Override
    public List<Integer> found() {
        return subscriber.found.toList();
    }

    @Override
    public void close() {
        runtime.destroy();
    }
}
