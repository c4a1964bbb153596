package org.ontobus.ontology.mapping;

import java.util.Set;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.sparql.function.FunctionRegistry;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Path2;
import org.apache.jena.sparql.path.Path;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Refuses a mapping's query if it reaches beyond its event, or names a term that does not exist. */
final class QueryCheck extends OpVisitorBase {
    private final Stated statement;
    private final TypeSystem types;
    private final Set<String> stems;

    private QueryCheck(Stated statement, TypeSystem types) {
        this.statement = statement;
        this.types = types;
        this.stems = types.types().stream()
                .flatMap(type -> type.terms().stream())
                .map(Names::stemOf)
                .collect(Collectors.toSet());
    }

    static void run(Query query, Stated statement, TypeSystem types) {
        QueryCheck check = new QueryCheck(statement, types);
        if (!query.isConstructType()) {
            throw check.wrong(Problem.of(Code.BAD_MAPPING, "the query must be a CONSTRUCT"));
        } else if (query.hasDatasetDescription()) {
            throw check.wrong(Problem.of(Code.NOT_FETCHED, "the query cannot use FROM, since nothing is fetched"));
        }
        query.getConstructTemplate().getTriples().forEach(check::triple);
        Walker.walk(Algebra.compile(query), check, new ExprVisitorBase() {
            @Override
            public void visit(ExprFunctionN call) {
                if (call instanceof E_Function function
                        && !FunctionRegistry.get().isRegistered(function.getFunctionIRI())) {
                    throw check.wrong(Problem.of(Code.BAD_MAPPING, "there is no such function")
                            .withFound(function.getFunctionIRI()));
                }
            }
        });
    }

    @Override
    public void visit(OpService service) {
        throw wrong(Problem.of(Code.NOT_FETCHED, "the query cannot use SERVICE, since nothing is fetched"));
    }

    @Override
    public void visit(OpBGP pattern) {
        pattern.getPattern().forEach(this::triple);
    }

    @Override
    public void visit(OpPath pattern) {
        path(pattern.getTriplePath().getPath());
    }

    private void path(Path path) {
        if (path instanceof P_Path0 step) {
            property(step.getNode());
        } else if (path instanceof P_Path1 repeated) {
            path(repeated.getSubPath());
        } else if (path instanceof P_Path2 pair) {
            path(pair.getLeft());
            path(pair.getRight());
        }
    }

    private void triple(Triple triple) {
        property(triple.getPredicate());
        Node object = triple.getObject();
        if (triple.getPredicate().hasURI(Property.TYPE.iri())
                && isOfSchemas(object)
                && types.typeWithIri(object.getURI()) == null) {
            throw MappingCompiler.unknownType(statement, object.getURI(), types);
        }
    }

    private void property(Node node) {
        if (isOfSchemas(node) && !types.hasProperty(node.getURI())) {
            throw wrong(Problem.of(Code.BAD_MAPPING, "no loaded schema has this property")
                    .withFound(node.getURI()));
        }
    }

    /** A name in any other namespace may be wildcard content. */
    private boolean isOfSchemas(Node node) {
        return node.isURI() && stems.contains(Names.stemOf(node.getURI()));
    }

    private RefusedException wrong(Problem problem) {
        return BlockCompiler.wrong(statement, problem);
    }
}
