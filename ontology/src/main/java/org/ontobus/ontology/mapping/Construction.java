package org.ontobus.ontology.mapping;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.query.QueryException;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.QueryParseException;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.function.FunctionFactory;
import org.apache.jena.sparql.function.FunctionRegistry;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/**
 * A mapping by SPARQL CONSTRUCT, from the source event's graph, in which {@code ?this} is the event.
 *
 * @param target the type of its events
 * @param query what makes them
 * @param statement where it is named
 */
record Construction(EventType target, Query query, Stated statement) implements Recipe {
    private static final int MAX_SECONDS = 10;

    /** Jena's own registry would load any class that a query names. */
    private static final FunctionRegistry FUNCTIONS = new FunctionRegistry() {
        @Override
        public @Nullable FunctionFactory get(String iri) {
            return FunctionRegistry.get().isRegistered(iri)
                    ? FunctionRegistry.get().get(iri)
                    : null;
        }
    };

    /** {@code file} is null where the statement holds the query itself, which may then use the schemas' prefixes. */
    static Construction compile(
            @Nullable SchemaFile file,
            Stated statement,
            EventType target,
            TypeSystem types,
            Map<String, Set<String>> prefixes) {
        Query query = new Query();
        if (file == null) {
            prefixes.forEach((prefix, stems) -> {
                if (stems.size() == 1) {
                    query.setPrefix(prefix, stems.iterator().next());
                }
            });
        }
        try {
            QueryFactory.parse(
                    query,
                    file == null ? statement.text() : file.text(),
                    Names.CORE,
                    org.apache.jena.query.Syntax.syntaxSPARQL_11);
        } catch (QueryException e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            Problem problem = Problem.of(Code.BAD_MAPPING, "the query is wrong: " + reason);
            throw new RefusedException(
                    file == null
                            ? statement.place(problem)
                            : problem.in(file.name())
                                    .at(e instanceof QueryParseException syntax ? syntax.getLine() : 0));
        }
        QueryCheck.run(query, statement, types);
        query.ensureResultVars();
        return new Construction(target, query, statement);
    }

    @Override
    public @Nullable List<Draft> drafts(Source source) {
        StringBuilder made = new StringBuilder();
        try (QueryExec execution = QueryExec.graph(source.event.graph())
                .query(query)
                .substitution("this", NodeFactory.createURI(source.event.id()))
                .set(ARQ.httpServiceAllowed, false)
                .set(ARQ.enablePropertyFunctions, false)
                .set(ARQ.propertyFunctions, false)
                .set(ARQConstants.registryFunctions, FUNCTIONS)
                .timeout(MAX_SECONDS, TimeUnit.SECONDS)
                .build()) {
            for (Iterator<Triple> triples = execution.constructTriples(); triples.hasNext(); ) {
                made.append(NodeFmtLib.strNT(triples.next())).append('\n');
                if (made.length() > Limits.DEFAULT.eventBytes()) {
                    source.fail(
                            statement,
                            "makes more than " + Limits.DEFAULT.eventBytes() + " characters of triples",
                            source.root);
                    return null;
                }
            }
        } catch (JenaException e) {
            source.fail(
                    statement,
                    e instanceof QueryCancelledException
                            ? "runs for more than " + MAX_SECONDS + " seconds"
                            : "fails: " + e.getMessage(),
                    source.root);
            return null;
        }
        return made.isEmpty()
                ? List.of()
                : source.read(List.of(made.toString()), Syntax.N_TRIPLES.mediaType(), target, statement);
    }
}
