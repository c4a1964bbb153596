package org.ontobus.ontology.sparql;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.modify.TemplateLib;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.work.Budget;

/**
 * A SPARQL 1.1 query of any form on one graph. Like a filter, it changes and fetches nothing, calls only the allowed functions, and
 * pays for its work, here with its answer's size too.
 */
public final class GraphQuery {
    /** About a second, or an answer of 25 MB. */
    private static final long STEPS = 100_000_000;

    private static final int STEPS_PER_CHAR = 4;

    /** What a term takes in an answer beside its text. */
    private static final int CHARS_PER_TERM = 32;

    private final Query query;
    private final Plan plan;

    /** {@code prefixes} hold unless the query declares them itself. Throws a {@link RefusedException} if it is wrong. */
    public GraphQuery(String text, Map<String, String> prefixes, Limits limits) {
        try {
            if (Text.exceedsAsUtf8(text, limits.filterBytes())) {
                throw limits.filterTooLarge();
            }
            query = new QueryText(Text.withoutBom(text), limits).parse(prefixes);
            plan = new Plan(query, limits);
        } catch (StackOverflowError e) {
            throw ofQuery(limits.filterTooDeep());
        } catch (RefusedException e) {
            throw ofQuery(e);
        }
    }

    /** Whether it takes one of {@link RdfOutput#GRAPHS}, and not of {@link RdfOutput#TABLES}. */
    public boolean givesGraph() {
        return query.isConstructType() || query.isDescribeType();
    }

    /** Throws a {@link RefusedException} if it fails or is cut off. */
    public byte[] answer(Graph graph, Instant now, String mediaType) {
        Budget budget = Budget.of(STEPS, "the limit on a query");
        Graph paid = new Paid(graph, budget);
        try {
            return plan.solve(paid, budget, now, solutions -> {
                if (query.isAskType()) {
                    return RdfOutput.truth(solutions.hasNext(), mediaType);
                } else if (query.isSelectType()) {
                    return RdfOutput.table(query.getProjectVars(), rows(solutions, budget), mediaType);
                }
                Graph made = GraphMemFactory.createDefaultGraphSameTerm();
                made.getPrefixMapping().setNsPrefixes(query.getPrefixMapping());
                Consumer<Triple> add = triple -> {
                    Stream.of(triple.getSubject(), triple.getPredicate(), triple.getObject())
                            .forEach(term -> pay(term, budget));
                    made.add(triple);
                };
                if (query.isConstructType()) {
                    List<Triple> template = query.getConstructTemplate().getTriples();
                    solutions.forEachRemaining(row -> {
                        budget.spend((long) Budget.OBJECT * template.size());
                        TemplateLib.calcTriples(template, List.of(row).iterator())
                                .forEachRemaining(add);
                    });
                } else {
                    describe(rows(solutions, budget), paid, add);
                }
                return RdfOutput.graph(made, mediaType);
            });
        } catch (QueryFailure e) {
            throw new RefusedException(Code.BAD_QUERY, "the query has no answer: " + e.getMessage());
        }
    }

    private List<Binding> rows(Iterator<Binding> solutions, Budget budget) {
        List<Binding> rows = new ArrayList<>();
        long frame = query.getResultVars().stream()
                .mapToLong(name -> name.length() + 1L)
                .sum();
        solutions.forEachRemaining(row -> {
            budget.spend(STEPS_PER_CHAR * (CHARS_PER_TERM + frame));
            row.forEach((variable, term) -> pay(term, budget));
            rows.add(row);
        });
        return rows;
    }

    /** A resource is described by its statements, and by those of the blank nodes in them. */
    private void describe(List<Binding> rows, Graph graph, Consumer<Triple> add) {
        Deque<Node> open = new ArrayDeque<>(query.getResultURIs());
        rows.forEach(row -> query.getProjectVars().stream()
                .filter(row::contains)
                .map(row::get)
                .forEach(open::add));
        Set<Node> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Node subject = open.remove();
            if (seen.add(subject)) {
                graph.find(subject, Node.ANY, Node.ANY).forEach(triple -> {
                    add.accept(triple);
                    if (triple.getObject().isBlank()) {
                        open.add(triple.getObject());
                    }
                });
            }
        }
    }

    private static void pay(Node term, Budget budget) {
        long tags = term.isLiteral()
                ? term.getLiteralDatatypeURI().length()
                        + term.getLiteralLanguage().length()
                : 0;
        budget.spend(
                STEPS_PER_CHAR * (CHARS_PER_TERM + tags + EventTriples.key(term).length()));
    }

    private static RefusedException ofQuery(RefusedException refusal) {
        return refusal.map(problem -> problem.code() == Code.BAD_FILTER
                ? new Problem(
                        Code.BAD_QUERY,
                        "",
                        problem.line(),
                        problem.column(),
                        "",
                        problem.message(),
                        problem.found(),
                        problem.allowed())
                : problem);
    }

    /** A graph in which each search and each triple found is paid for. */
    private static final class Paid extends GraphBase {
        private final Graph graph;
        private final Budget budget;

        Paid(Graph graph, Budget budget) {
            this.graph = graph;
            this.budget = budget;
        }

        @Override
        protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
            budget.spend(8L * Budget.OBJECT);
            return graph.find(pattern).mapWith(triple -> {
                budget.spend(2L * Budget.OBJECT);
                return triple;
            });
        }

        @Override
        protected int graphBaseSize() {
            return graph.size();
        }
    }
}
