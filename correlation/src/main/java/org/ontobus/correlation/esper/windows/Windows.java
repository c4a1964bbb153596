package org.ontobus.correlation.esper.windows;

import static java.util.Objects.requireNonNull;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EventBean;
import com.espertech.esper.common.client.EventSender;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.common.client.configuration.common.ConfigurationCommon;
import com.espertech.esper.common.client.configuration.runtime.ConfigurationRuntime;
import com.espertech.esper.common.client.hook.exception.ExceptionHandler;
import com.espertech.esper.common.client.hook.exception.ExceptionHandlerFactory;
import com.espertech.esper.common.client.hook.exception.ExceptionHandlerFactoryContext;
import com.espertech.esper.common.client.util.EventUnderlyingType;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeOptions;
import com.espertech.esper.runtime.client.EPStatement;
import com.espertech.esper.runtime.internal.kernel.service.EPRuntimeImpl;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.values.Ranked;

/**
 * The open intervals, the aggregates and the reference tables of any number of queries, in one set of statements. A query
 * is a key in them, and so costs no compiling and no deployment. Used by one thread at a time.
 */
public final class Windows implements AutoCloseable {
    private static final String EPL = """
            @name('due') create window Due#timetolive(closes) as Closing;
            insert into Due select * from Closing;

            create window Held#keepall as Holding;
            create index HeldByQuery on Held(q);
            insert into Held select * from Holding;
            @name('released') on Releasing as r select and delete h.item from Held as h where h.q = r.q;

            create table Totals(q long primary key, g string primary key, m int primary key,
                n sum(long), total sum(java.math.BigDecimal), least minever(Ranked), most maxever(Ranked));
            @name('totals') into table Totals
                select sum(n) as n, sum(total) as total, minever(least) as least, maxever(most) as most
                from Part group by q, g, m;
            on Clearing as c delete from Totals as t where t.q = c.q and t.g = c.g and t.m = c.m;

            create window Reference#keepall as Loading;
            create index ReferenceByKey on Reference(t, k);
            insert into Reference select * from Loading;
            on Unloading as u delete from Reference as r where r.t = u.t;
            @name('joined') on Probing as p select r.item from Reference as r where r.t = p.t and r.k = p.k;
            """;

    private final EPRuntime runtime;
    private final Map<String, EventSender> senders = new HashMap<>();
    private final Output output = new Output();
    private final List<Closing> due = new ArrayList<>();

    /** A query's interval that has ended, at so many microseconds. */
    public record Closing(long query, long micros) {}

    /** Of the values of one aggregate in one group. */
    public record Total(
            long count,
            BigDecimal sum,
            @Nullable Ranked least,
            @Nullable Ranked most) {}

    /** Esper calls it by reflection. */
    public static final class Output {
        private final List<@Nullable Object[]> rows = new ArrayList<>();

        public void update(@Nullable Object[] row) {
            rows.add(row);
        }
    }

    /** Esper would only log a statement's failure, and the caller would take its answer for whole. Made by reflection. */
    public static final class Rethrowing implements ExceptionHandlerFactory {
        @Override
        public ExceptionHandler getHandler(ExceptionHandlerFactoryContext unused) {
            return context -> {
                throw new IllegalStateException("a statement of the queries has failed", context.getThrowable());
            };
        }
    }

    /** Apart, so that it is compiled once, and only if some query needs it. */
    private static final class Compiled {
        static final EPCompiled STATEMENTS = compile();

        private static EPCompiled compile() {
            try {
                return EPCompilerProvider.getCompiler().compile(EPL, new CompilerArguments(configuration()));
            } catch (EPCompileException e) {
                throw new IllegalStateException("Esper refuses the queries' statements", e);
            }
        }
    }

    public Windows(long nowMicros) {
        // Made directly, so that it is in no registry of the whole JVM.
        runtime = new EPRuntimeImpl(configuration(), "queries", new HashMap<>(), new EPRuntimeOptions());
        runtime.getEventService().advanceTime(nowMicros / 1000);
        try {
            for (EPStatement statement :
                    runtime.getDeploymentService().deploy(Compiled.STATEMENTS).getStatements()) {
                switch (statement.getName()) {
                    case "due" -> statement.addListener((added, removed, from, in) -> ended(removed));
                    case "released", "totals", "joined" -> statement.setSubscriber(output);
                    default -> {}
                }
            }
        } catch (EPDeployException e) {
            runtime.destroy();
            throw new IllegalStateException("the queries' statements could not be deployed", e);
        }
    }

    /** Has {@link #advance} report an interval when it ends. */
    public void open(Closing closing) {
        // Esper would never report one that is over already.
        send(
                "Closing",
                Math.max(
                        -Math.floorDiv(-closing.micros, 1000),
                        runtime.getEventService().getCurrentTime() + 1),
                closing);
    }

    /** The intervals that have ended by now, the earliest first. */
    public List<Closing> advance(long nowMicros) {
        if (nowMicros / 1000 > runtime.getEventService().getCurrentTime()) {
            runtime.getEventService().advanceTime(nowMicros / 1000);
        }
        if (due.isEmpty()) {
            return List.of();
        }
        List<Closing> ended =
                due.stream().sorted(Comparator.comparingLong(Closing::micros)).toList();
        due.clear();
        return ended;
    }

    public void hold(long query, Object item) {
        send("Holding", query, item);
    }

    /** Takes out all that is held for a query, in no set order. */
    public <T> List<T> release(long query, Class<T> type) {
        return items(send("Releasing", query), type);
    }

    /** Adds a part to an aggregate, and returns what that has come to. */
    public Total add(long query, String group, int measure, Total part) {
        @Nullable
        Object[] row = send("Part", query, group, measure, part.count, part.sum, part.least, part.most)
                .get(0);
        return new Total(
                (Long) requireNonNull(row[0]), (BigDecimal) requireNonNull(row[1]), (Ranked) row[2], (Ranked) row[3]);
    }

    public void clear(long query, String group, int measure) {
        send("Clearing", query, group, measure);
    }

    public void load(int table, String key, int row) {
        send("Loading", table, key, row);
    }

    public void unload(int table) {
        send("Unloading", table);
    }

    /** The rows that were loaded under a key, in no set order. */
    public List<Integer> join(int table, String key) {
        return items(send("Probing", table, key), Integer.class);
    }

    @Override
    public void close() {
        runtime.destroy();
    }

    private List<@Nullable Object[]> send(String type, @Nullable Object... event) {
        output.rows.clear();
        senders.computeIfAbsent(type, runtime.getEventService()::getEventSender).sendEvent(event);
        return output.rows;
    }

    private static <T> List<T> items(List<@Nullable Object[]> rows, Class<T> type) {
        List<T> items = new ArrayList<>(rows.size());
        rows.forEach(row -> items.add(type.cast(row[0])));
        return items;
    }

    private void ended(EventBean @Nullable [] rows) {
        for (int i = 0; rows != null && i < rows.length; i++) {
            due.add((Closing) rows[i].get("item"));
        }
    }

    private static Configuration configuration() {
        Configuration configuration = new Configuration();
        ConfigurationCommon common = configuration.getCommon();
        common.addImport(Ranked.class);
        common.getEventMeta().setDefaultEventRepresentation(EventUnderlyingType.OBJECTARRAY);
        BiConsumer<String, List<Class<?>>> declare = (heading, types) -> {
            String[] names = heading.split(" ", -1);
            common.addEventType(names[0], Arrays.copyOfRange(names, 1, names.length), types.toArray());
        };
        declare.accept("Closing closes item", List.of(Long.class, Object.class));
        declare.accept("Holding q item", List.of(Long.class, Object.class));
        declare.accept("Releasing q", List.of(Long.class));
        declare.accept(
                "Part q g m n total least most",
                List.of(
                        Long.class,
                        String.class,
                        Integer.class,
                        Long.class,
                        BigDecimal.class,
                        Ranked.class,
                        Ranked.class));
        declare.accept("Clearing q g m", List.of(Long.class, String.class, Integer.class));
        declare.accept("Loading t k item", List.of(Integer.class, String.class, Integer.class));
        declare.accept("Unloading t", List.of(Integer.class));
        declare.accept("Probing t k", List.of(Integer.class, String.class));
        configuration.getCompiler().getByteCode().setAllowSubscriber(true);
        configuration.getCompiler().getByteCode().setThreadPoolCompilerNumThreads(0);
        ConfigurationRuntime settings = configuration.getRuntime();
        settings.getThreading().setInternalTimerEnabled(false);
        settings.getThreading().setListenerDispatchPreserveOrder(false);
        settings.getThreading().setInsertIntoDispatchPreserveOrder(false);
        settings.getThreading().setNamedWindowConsumerDispatchPreserveOrder(false);
        settings.getExecution().setDisableLocking(true);
        settings.getExceptionHandling().addClass(Rethrowing.class);
        return configuration;
    }
}
