package org.ontobus.correlation.esper.hosting;

import static java.util.Objects.requireNonNull;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EPException;
import com.espertech.esper.common.client.EventBean;
import com.espertech.esper.common.client.EventType;
import com.espertech.esper.common.internal.epl.output.condition.OutputConditionTime;
import com.espertech.esper.common.internal.event.map.MapEventBean;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPStatement;
import com.espertech.esper.runtime.internal.kernel.service.EPEventServiceSPI;
import com.espertech.esper.runtime.internal.kernel.service.EPServicesContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rows.Weights;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Machine;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.OverBudget;

/** A program at work in a runtime of its own, which is started when the clock is first set. */
final class EsperMachine implements Machine {
    /** About the most steps that it takes to add one thing to the state. */
    private static final int STEPS_PER_UNIT = 16;

    /** A count costs about as much as an event for each thing held, so {@link #size} makes one only this seldom. */
    private static final int STALENESS = 64;

    private final Program program;
    private final Allowance allowance;
    private final Listener listener;
    private final Meter meter;
    private final List<EPStatement> statements = new ArrayList<>();
    private final Map<Long, EventType> blends = new HashMap<>();
    private @Nullable Running running;
    private @Nullable Occurrence current;
    private long now;

    private long inputs;
    private long empty;
    private long counted;
    private long growthWhenCounted;
    private long weighed;
    private long bytesSinceCounted;

    @SuppressWarnings("ArrayRecordComponent")
    private record Running(
            Engine engine, EPEventServiceSPI events, EPServicesContext services, Timers timers, EventType[] types) {}

    /** Each look at an event is a step, which is how joins, subqueries and patterns without a key come to pay. */
    private static final class MeteredEvent extends MapEventBean implements Holdings.Weighed {
        private final Meter meter;
        private final int hash;

        MeteredEvent(Map<String, Object> row, EventType type, Meter meter, int hash) {
            super(row, type);
            this.meter = meter;
            this.hash = hash;
        }

        @Override
        public Map<String, Object> getProperties() {
            meter.spend(1);
            return super.getProperties();
        }

        @Override
        public long bytes() {
            return Weights.of(super.getProperties());
        }

        @Override
        public Object getUnderlying() {
            return getProperties();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            meter.spend(1);
            return hash;
        }
    }

    EsperMachine(Program program, Allowance allowance, Listener listener) {
        this.program = program;
        this.allowance = allowance;
        this.listener = listener;
        this.meter = new Meter(allowance, listener);
    }

    @Override
    public void advance(long time) {
        Running esper = running != null ? running : start(time);
        long target = Math.max(time, now);
        // Each thing held may have a timer, and those are due once.
        long left = allowance.steps() / 2 + allowance.state();
        for (long due = esper.timers.next(); due <= target && due != Long.MAX_VALUE; due = esper.timers.next()) {
            if (esper.timers.dropsCancelled(due)) {
                continue;
            } else if (--left < 0) {
                throw new OverBudget(
                        "its timers fire more than %,d times in one move of the clock; give them longer periods"
                                .formatted(allowance.steps() / 2));
            }
            now = Math.max(due, now);
            meter.throttle.advance(now);
            run(esper, null);
        }
        now = target;
        meter.throttle.advance(now);
        esper.services.getSchedulingService().setTime(now);
    }

    @Override
    public void accept(Occurrence occurrence) {
        Running esper = requireNonNull(running, "the clock is not set");
        long bits = occurrence.inputs();
        EventType type = Long.bitCount(bits) == 1 ? esper.types[Long.numberOfTrailingZeros(bits)] : blend(bits, esper);
        current = occurrence;
        inputs++;
        bytesSinceCounted += Weights.of(occurrence.row());
        run(esper, new MeteredEvent(occurrence.row(), type, meter, Long.hashCode(occurrence.end()) + (int) inputs));
        current = null;
    }

    @Override
    public long size() {
        if (running != null && (counted < STALENESS || growth(running) - growthWhenCounted > counted * STALENESS)) {
            count(running);
        }
        return counted;
    }

    @Override
    public String notes() {
        return meter.throttle.notes();
    }

    @Override
    public void recall(String notes) {
        meter.throttle.recall(notes);
    }

    @Override
    public void close() {
        if (running != null) {
            running.engine.close();
            running = null;
            statements.clear();
            blends.clear();
        }
    }

    /** Takes an event, or with null fires the timers that are due. */
    private void run(Running esper, @Nullable EventBean event) {
        meter.renew();
        Meter.Slot slot = meter.enter();
        try {
            if (event == null) {
                esper.events.advanceTime(now);
            } else {
                esper.events.processWrappedEvent(event);
            }
        } catch (Meter.Stop e) {
            meter.check();
        } catch (EPException e) {
            meter.check();
            meter.failed(e);
        } finally {
            slot.meter = null;
        }
        meter.check();
        long grown = growth(esper) - growthWhenCounted;
        if (grown > Math.max(allowance.state() - counted, counted / 4)
                || grown * Holdings.UNIT_BYTES + bytesSinceCounted
                        > Math.max(allowance.heapBytes() - weighed, weighed / 4)) {
            count(esper);
            if (counted > allowance.state()) {
                throw meter.tooMuchState();
            }
            OverBudget.checkHeap(weighed, allowance);
        }
    }

    /** About as much as the state can have grown since the start. A filter's version counts its coming and going. */
    private long growth(Running esper) {
        return inputs + esper.services.getFilterService().getFiltersVersion() / 2 + meter.spent() / STEPS_PER_UNIT;
    }

    private void count(Running esper) {
        Holdings held = Holdings.of(statements, allowance.state() + empty);
        counted = Math.max(0, held.total() - empty) + meter.throttle.size();
        weighed = held.bytes();
        bytesSinceCounted = 0;
        growthWhenCounted = growth(esper);
    }

    private Running start(long time) {
        now = time;
        Engine engine = new Engine(program.declared, time, allowance.state());
        Running esper = new Running(
                engine,
                engine.runtime().getEventServiceSPI(),
                engine.runtime().getServicesContext(),
                new Timers(engine.runtime().getServicesContext().getSchedulingService()),
                program.inputs.stream().map(engine::type).toArray(EventType[]::new));
        running = esper;
        Meter.Slot slot = meter.enter();
        try {
            for (EPCompiled statement : program.statements) {
                statements.add(engine.deploy(statement));
            }
        } catch (EPDeployException e) {
            meter.check();
            throw new IllegalStateException("a statement that was deployed as it was compiled is refused now", e);
        } catch (Meter.Stop e) {
            meter.check();
        } finally {
            slot.meter = null;
        }
        for (Outlet outlet : program.outlets) {
            statements.get(outlet.statement()).addListener((rows, old, statement, runtime) -> publish(outlet, rows));
        }
        Holdings.find(statements, OutputConditionTime.class).forEach(Timers::anchor);
        empty = Holdings.of(statements, Long.MAX_VALUE).total();
        growthWhenCounted = growth(esper);
        return esper;
    }

    private EventType blend(long bits, Running esper) {
        EventType type = blends.get(bits);
        if (type == null) {
            try {
                type = esper.engine.deploy(program.blend(bits, esper.engine)).getEventType();
            } catch (EPCompileException | EPDeployException e) {
                throw new IllegalStateException(
                        "Esper takes no type below these inputs: " + Long.toBinaryString(bits), e);
            }
            blends.put(bits, type);
        }
        return type;
    }

    /** Esper would log what a listener throws, and go on. */
    private void publish(Outlet outlet, EventBean @Nullable [] rows) {
        try {
            for (int i = 0; rows != null && i < rows.length && !meter.isStopped(); i++) {
                publish(outlet, rows[i]);
            }
        } catch (RuntimeException e) {
            meter.halt(e);
        } catch (Meter.Stop e) {
            // The meter knows why.
        }
    }

    private void publish(Outlet outlet, EventBean row) {
        Trail trail = Trail.of(row.getUnderlying());
        if (trail.isEmpty() && outlet.skipsEmpty()) {
            return;
        }
        if (trail.isEmpty() && current != null) {
            trail = Trail.of(current.row());
        }
        long start = trail.isEmpty() ? now : trail.start();
        long end = trail.isEmpty() ? now : current == null ? Math.max(now, trail.end()) : trail.end();
        listener.found(new Finding(outlet.type(), outlet.values(row), now, start, end, trail.ids()));
    }
}
