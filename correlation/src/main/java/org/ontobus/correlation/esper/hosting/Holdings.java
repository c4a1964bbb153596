package org.ontobus.correlation.esper.hosting;

import com.espertech.esper.common.client.EventBean;
import com.espertech.esper.common.client.hook.aggfunc.AggregationFunction;
import com.espertech.esper.common.internal.context.util.StatementContext;
import com.espertech.esper.common.internal.epl.agg.core.AggregationRow;
import com.espertech.esper.common.internal.epl.pattern.filter.EvalFilterStateNode;
import com.espertech.esper.common.internal.epl.pattern.observer.EvalObserverStateNode;
import com.espertech.esper.common.internal.epl.rowrecog.nfa.RowRecogNFAStateEntry;
import com.espertech.esper.common.internal.event.map.MapEventBean;
import com.espertech.esper.common.internal.statement.resource.StatementResourceHolder;
import com.espertech.esper.runtime.client.EPStatement;
import com.espertech.esper.runtime.internal.kernel.statement.EPStatementSPI;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rows.Weights;

/**
 * Walks what statements hold. Esper has no count of its state, which has dozens of forms: windows, indexes, partial
 * matches, groups, sets of distinct values, rows that wait for output. Following fields finds them all in one way.
 */
final class Holdings {
    /** What Esper takes for a group or a partial match. */
    static final int UNIT_BYTES = 300;

    private static final int EVENT_BYTES = 80;

    /** An event that tells the weight of its row, where looking at the row would count as the rule's work. */
    interface Weighed {
        long bytes();
    }
    /** What belongs to the runtime or the compiled plan, or leads there. */
    private static final Pattern SHARED = Pattern.compile(
            "Factory(Node|Impl|Provider)?$|Context$|EventType$|Handle|Getter|Lock|\\.filterspec\\.Filter|\\.filtersvc\\.|\\.schedule\\."
                    + "|\\.runtime\\.|\\.statement\\.dispatch|ResultService|\\.settings\\.|\\.metrics\\.|\\.variable\\.|Registry|ManagerResident|Definition$");

    private static final ClassValue<java.lang.reflect.Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected java.lang.reflect.Field[] computeValue(Class<?> type) {
            List<java.lang.reflect.Field> fields = new ArrayList<>();
            if (!SHARED.matcher(type.getName()).find() && !AggregationFunction.class.isAssignableFrom(type)) {
                for (Class<?> each = type; each != null && isEspers(each); each = each.getSuperclass()) {
                    Arrays.stream(each.getDeclaredFields())
                            .filter(field -> !Modifier.isStatic(field.getModifiers())
                                    && !field.getType().isPrimitive())
                            .filter(field ->
                                    !SHARED.matcher(field.getType().getName()).find() && field.trySetAccessible())
                            .forEach(fields::add);
                }
            }
            return fields.toArray(java.lang.reflect.Field[]::new);
        }
    };

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> open = new ArrayDeque<>();
    private long events;
    private long units;
    private long keys;
    private long rowBytes;

    private Holdings(List<EPStatement> statements) {
        for (EPStatement statement : statements) {
            StatementContext context = ((EPStatementSPI) statement).getStatementContext();
            meet(context.getStatementCPCacheService().getStatementResourceService());
        }
    }

    /** The events, partial matches and groups that they hold. It stops soon after {@code enough}. */
    static Holdings of(List<EPStatement> statements, long enough) {
        Holdings walk = new Holdings(statements);
        while (!walk.open.isEmpty() && walk.total() <= enough) {
            walk.follow(walk.open.pop());
        }
        return walk;
    }

    static <T> List<T> find(List<EPStatement> statements, Class<T> type) {
        Holdings walk = new Holdings(statements);
        List<T> found = new ArrayList<>();
        while (!walk.open.isEmpty()) {
            Object next = walk.open.pop();
            if (type.isInstance(next)) {
                found.add(type.cast(next));
            }
            walk.follow(next);
        }
        return found;
    }

    /** Most keys only lead to an event or a group, which is counted already. */
    long total() {
        return Math.max(events + units, keys);
    }

    long bytes() {
        return rowBytes + events * EVENT_BYTES + (total() - events) * UNIT_BYTES;
    }

    private void meet(@Nullable Object object) {
        if (object == null || object instanceof String || object instanceof Number) {
            return;
        }
        if (object instanceof EventBean) {
            if (seen.add(object)) {
                events++;
                rowBytes += object instanceof Weighed event
                        ? event.bytes()
                        : object instanceof MapEventBean made ? Weights.of(made.getProperties()) : UNIT_BYTES;
            }
        } else if ((object instanceof Object[]
                        || object instanceof Collection
                        || object instanceof Map
                        || FIELDS.get(object.getClass()).length > 0
                        || isUnit(object))
                && seen.add(object)) {
            units += isUnit(object) ? 1 : 0;
            open.push(object);
        }
    }

    private static boolean isUnit(Object object) {
        return object instanceof AggregationRow
                || object instanceof EvalFilterStateNode
                || object instanceof EvalObserverStateNode
                || object instanceof RowRecogNFAStateEntry
                || object instanceof StatementResourceHolder;
    }

    private void follow(Object object) {
        if (object instanceof Object[] items) {
            for (Object item : items) {
                meet(item);
            }
        } else if (isEspers(object.getClass()) && FIELDS.get(object.getClass()).length > 0) {
            for (java.lang.reflect.Field field : FIELDS.get(object.getClass())) {
                try {
                    meet(field.get(object));
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(field + " was accessible", e);
                }
            }
        } else if (object instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                keys += key instanceof EventBean ? 0 : 1;
                meet(key);
                meet(value);
            });
        } else if (object instanceof Collection<?> items) {
            for (Object item : items) {
                keys += item instanceof String || item instanceof Number ? 1 : 0;
                meet(item);
            }
        }
    }

    private static boolean isEspers(Class<?> type) {
        return type.getName().startsWith("com.espertech.") || type.getName().startsWith("generated.");
    }
}
