package org.ontobus.ontology.sparql;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.OpVars;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIterDefaulting;
import org.apache.jena.sparql.engine.iterator.QueryIterDistinct;
import org.apache.jena.sparql.engine.iterator.QueryIterGroup;
import org.apache.jena.sparql.engine.iterator.QueryIterMinus;
import org.apache.jena.sparql.engine.iterator.QueryIterPlainWrapper;
import org.apache.jena.sparql.engine.iterator.QueryIterProcessBinding;
import org.apache.jena.sparql.engine.iterator.QueryIterRepeatApply;
import org.apache.jena.sparql.engine.iterator.QueryIterRoot;
import org.apache.jena.sparql.engine.iterator.QueryIterSingleton;
import org.apache.jena.sparql.engine.iterator.QueryIterSort;
import org.apache.jena.sparql.engine.join.Join;
import org.apache.jena.sparql.engine.main.OpExecutor;
import org.apache.jena.sparql.expr.ExprAggregator;
import org.apache.jena.sparql.expr.aggregate.AggGroupConcat;
import org.apache.jena.sparql.expr.aggregate.AggGroupConcatDistinct;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.work.Budget;

/**
 * Jena's operators, each paying for the solutions that it gives. One that keeps a hash table pays as if it compared every
 * pair, since a query can give all its solutions one hash code.
 */
final class PaidOperators extends OpExecutor {
    private static final double PER_PAIR = 0.5;

    private final Run run;

    PaidOperators(ExecutionContext execution) {
        super(execution);
        run = Run.of(execution);
    }

    @Override
    protected QueryIterator exec(Op op, QueryIterator input) {
        // Jena orders a pattern's triples anew each time.
        long triples = op instanceof OpBGP pattern ? pattern.getPattern().size() : 0;
        run.budget().spend(8L * Budget.OBJECT + triples * (4L * Budget.OBJECT + triples));
        QueryIterator output = paying(super.exec(op, input), row -> 2.0 * Budget.OBJECT + 2.0 * row.size());
        return op instanceof OpProject || op instanceof OpGroup
                ? each(output, row -> Algebra.merge(run.event(), row))
                : output;
    }

    @Override
    protected QueryIterator root() {
        return QueryIterRoot.create(run.event(), execCxt);
    }

    /** Jena's own filter would swallow a cut-off. */
    @Override
    protected QueryIterator execute(OpFilter filter, QueryIterator input) {
        return each(exec(filter.getSubOp(), input), row -> filter.getExprs().isSatisfied(row, execCxt) ? row : null);
    }

    /** Jena would copy the right side for each solution. */
    @Override
    protected QueryIterator execute(OpConditional optional, QueryIterator input) {
        return forEach(
                exec(optional.getLeft(), input),
                row -> new QueryIterDefaulting(exec(optional.getRight(), only(row)), row, execCxt));
    }

    @Override
    protected QueryIterator execute(OpUnion union, QueryIterator input) {
        List<Op> branches = flattenUnion(union);
        run.budget().spend(branches.size());
        return forEach(input, row -> {
            Iterator<Op> next = branches.iterator();
            return forEach(over(Collections.nCopies(branches.size(), row)), same -> exec(next.next(), only(same)));
        });
    }

    @Override
    protected QueryIterator execute(OpJoin join, QueryIterator input) {
        List<Binding> right = all(join.getRight());
        return started(Join.join(against(exec(join.getLeft(), input), right.size()), over(right), execCxt));
    }

    @Override
    protected QueryIterator execute(OpLeftJoin join, QueryIterator input) {
        List<Binding> right = all(join.getRight());
        return started(Join.leftJoin(
                against(exec(join.getLeft(), input), right.size()), over(right), join.getExprs(), execCxt));
    }

    @Override
    protected QueryIterator execute(OpMinus minus, QueryIterator input) {
        Set<Var> shared = OpVars.visibleVars(minus.getLeft());
        shared.retainAll(OpVars.visibleVars(minus.getRight()));
        List<Binding> right = all(minus.getRight());
        return QueryIterMinus.create(against(exec(minus.getLeft(), input), right.size()), over(right), shared, execCxt);
    }

    @Override
    protected QueryIterator execute(OpTable values, QueryIterator input) {
        if (values.isJoinIdentity()) {
            return input;
        }
        int rows = values.getTable().size();
        run.budget()
                .spend((long) rows
                        * (Budget.OBJECT + values.getTable().getVars().size()));
        return started(Join.join(against(input, rows), values.getTable().iterator(execCxt), execCxt));
    }

    @Override
    protected QueryIterator execute(OpOrder order, QueryIterator input) {
        QueryIterator rows = paying(exec(order.getSubOp(), input), row -> 16 * (Budget.OBJECT + 4 * weight(row)));
        return new QueryIterSort(rows, order.getConditions(), execCxt);
    }

    @Override
    protected QueryIterator execute(OpDistinct distinct, QueryIterator input) {
        return new QueryIterDistinct(amongThemselves(exec(distinct.getSubOp(), input), 1), null, execCxt);
    }

    @Override
    protected QueryIterator execute(OpGroup group, QueryIterator input) {
        long steps = (long) Budget.OBJECT
                * (group.getGroupVars().size() + group.getAggregators().size());
        int tables = group.getGroupVars().isEmpty() ? 0 : 1;
        for (ExprAggregator aggregate : group.getAggregators()) {
            String separator = aggregate.getAggregator() instanceof AggGroupConcat concat
                    ? concat.getSeparator()
                    : aggregate.getAggregator() instanceof AggGroupConcatDistinct concat ? concat.getSeparator() : null;
            steps += separator == null ? 0 : separator.length();
            tables += aggregate.getAggregator().getClass().getSimpleName().endsWith("Distinct") ? 1 : 0;
        }
        double perRow = (double) steps;
        run.budget().spend(steps);
        QueryIterator rows = paying(amongThemselves(exec(group.getSubOp(), input), tables), row -> perRow);
        return new QueryIterGroup(rows, group.getGroupVars(), group.getAggregators(), execCxt);
    }

    /** Jena's joins throw if they are closed before they have been asked for anything. */
    private static QueryIterator started(QueryIterator join) {
        boolean unused = join.hasNext();
        return join;
    }

    private List<Binding> all(Op op) {
        return Iter.toList(paying(exec(op, root()), row -> 2.0 * Budget.OBJECT));
    }

    private QueryIterator against(QueryIterator rows, int others) {
        return paying(rows, row -> others * PER_PAIR * weight(row));
    }

    private QueryIterator amongThemselves(QueryIterator rows, int tables) {
        AtomicLong earlier = new AtomicLong();
        return paying(rows, row -> PER_PAIR * tables * weight(row) * (double) earlier.incrementAndGet());
    }

    /** What comparing a solution with another costs, where 1 is usual. */
    private static double weight(Binding row) {
        double[] weight = {0};
        row.forEach(
                (variable, node) -> weight[0] += 0.25 + EventTriples.key(node).length() / 1024.0);
        return Math.max(weight[0], 1);
    }

    private QueryIterator paying(QueryIterator rows, ToDoubleFunction<Binding> price) {
        return each(rows, row -> {
            run.budget().spendProduct(price.applyAsDouble(row));
            return row;
        });
    }

    /** Leaves out the solutions for which {@code change} gives null. */
    private QueryIterator each(QueryIterator rows, Function<Binding, @Nullable Binding> change) {
        return new QueryIterProcessBinding(rows, execCxt) {
            @Override
            public @Nullable Binding accept(Binding row) {
                return change.apply(row);
            }
        };
    }

    private QueryIterator forEach(QueryIterator rows, Function<Binding, QueryIterator> stage) {
        return new QueryIterRepeatApply(rows, execCxt) {
            @Override
            protected QueryIterator nextStage(Binding row) {
                return stage.apply(row);
            }
        };
    }

    private QueryIterator only(Binding row) {
        return QueryIterSingleton.create(row, execCxt);
    }

    private QueryIterator over(List<Binding> rows) {
        return QueryIterPlainWrapper.create(rows.iterator(), execCxt);
    }
}
