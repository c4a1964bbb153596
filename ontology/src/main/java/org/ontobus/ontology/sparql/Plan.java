package org.ontobus.ontology.sparql;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.optimize.TransformFilterConjunction;
import org.apache.jena.sparql.algebra.optimize.TransformFilterPlacement;
import org.apache.jena.sparql.algebra.optimize.TransformJoinStrategy;
import org.apache.jena.sparql.algebra.optimize.TransformScopeRename;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.engine.iterator.QueryIterRoot;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.util.Context;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.work.Budget;

/** A query's pattern, ready to run on events. {@code ?this} is the event throughout, in subqueries too. Safe for any thread. */
public final class Plan {
    static {
        // Or each wrong literal that a query makes would be a line in the log.
        NodeValue.VerboseWarnings = false;
    }

    private final Op op;
    private final List<Var> these = new ArrayList<>();

    /** Throws a {@link RefusedException} for a function that is not allowed, or a wrong regular expression. */
    public Plan(Query query, Limits limits) {
        // Of Jena's optimizations only those are used that neither evaluate anything nor make the query grow.
        Op plain = TransformScopeRename.transform(Algebra.compile(query));
        Op joined = Transformer.transform(
                new TransformJoinStrategy(), Transformer.transform(new TransformFilterConjunction(), plain));
        Op placed = Transformer.transform(new TransformFilterPlacement(), joined);
        these.add(Var.alloc("this"));
        op = Transformer.transform(
                new TransformCopy() {
                    /** Jena hides a subquery's variables by a slash before their names, one for each level. */
                    @Override
                    public Op transform(OpProject subquery, Op inside) {
                        if (these.size() <= limits.filterDepth()) {
                            these.add(Var.alloc("/".repeat(these.size()) + "this"));
                        }
                        return super.transform(subquery, inside);
                    }
                },
                new PaidExpressions(limits),
                placed);
    }

    /**
     * Hands the solutions to {@code reader}, which need not take them all.
     *
     * @throws QueryFailure if the query fails or is cut off
     */
    public <T> T solve(EventTriples triples, Function<Iterator<Binding>, T> reader) {
        BindingBuilder event = Binding.builder();
        these.forEach(variable -> event.add(variable, NodeFactory.createURI(triples.event.id())));
        return solve(
                triples,
                new Run(event.build(), triples.budget, new Regexes(triples.budget)),
                triples.event.arrival(),
                reader);
    }

    /** The same on a graph that is no event's, and which pays for its searches itself. */
    <T> T solve(Graph graph, Budget budget, Instant now, Function<Iterator<Binding>, T> reader) {
        return solve(graph, new Run(Binding.builder().build(), budget, new Regexes(budget)), now, reader);
    }

    private <T> T solve(Graph triples, Run run, Instant now, Function<Iterator<Binding>, T> reader) {
        Context context = new Context();
        context.set(Run.KEY, run);
        context.set(ARQ.enablePropertyFunctions, false);
        context.set(ARQ.propertyFunctions, false);
        context.set(ARQConstants.sysCurrentTime, NodeFactory.createLiteralDT(now.toString(), XSDDatatype.XSDdateTime));
        QC.setFactory(context, PaidOperators::new);
        ExecutionContext execution = ExecutionContext.createForGraph(triples, context);
        try {
            QueryIterator solutions = QC.execute(op, QueryIterRoot.create(run.event(), execution), execution);
            T result = reader.apply(solutions);
            solutions.close();
            return result;
        } catch (RuntimeException e) {
            throw new QueryFailure(String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            throw new QueryFailure("the query recursed too deeply");
        }
    }
}
