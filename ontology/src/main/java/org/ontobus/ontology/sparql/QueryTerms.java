package org.ontobus.ontology.sparql;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.sparql.path.P_NegPropSet;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Path2;
import org.apache.jena.sparql.path.Path;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** The properties and types that a query names, and whether the schemas have them. */
public final class QueryTerms extends OpVisitorBase {
    private static final int MOST_PATTERNS = 256;

    private final Set<String> properties = new LinkedHashSet<>();
    private final Set<String> types = new LinkedHashSet<>();
    private int patterns;

    private QueryTerms() {}

    public static QueryTerms of(Query query) {
        QueryTerms terms = new QueryTerms();
        Walker.walk(Algebra.compile(query), terms, new ExprVisitorBase());
        if (terms.patterns > MOST_PATTERNS) {
            throw new RefusedException(Code.TOO_LARGE, "the query has more than " + MOST_PATTERNS + " triple patterns");
        }
        if (query.isConstructType()) {
            query.getConstructTemplate().getTriples().forEach(terms::triple);
        }
        return terms;
    }

    /**
     * Refuses the first term that no schema has, with the nearest names.
     *
     * @param open whether a term in a namespace of no schema passes, since it may be wildcard content
     */
    public void check(TypeSystem ontology, boolean open) {
        for (String iri : types) {
            if (ontology.typeWithIri(iri) == null && isJudged(iri, ontology, open)) {
                throw unknown(
                        "type",
                        iri,
                        ontology.types().stream()
                                .flatMap(type -> type.terms().stream())
                                .toList());
            }
        }
        for (String iri : properties) {
            boolean builtIn = iri.equals(Property.TYPE.iri())
                    || iri.equals(Property.VALUE.iri())
                    || iri.equals(Provenance.DERIVED_FROM);
            if (!builtIn && !ontology.hasProperty(iri) && isJudged(iri, ontology, open)) {
                throw unknown("property", iri, ontology.propertyIris());
            }
        }
    }

    @Override
    public void visit(OpBGP pattern) {
        pattern.getPattern().forEach(this::triple);
    }

    @Override
    public void visit(OpPath pattern) {
        patterns++;
        path(pattern.getTriplePath().getPath());
    }

    private void path(Path path) {
        if (path instanceof P_Path0 step) {
            properties.add(step.getNode().getURI());
        } else if (path instanceof P_Path1 repeated) {
            path(repeated.getSubPath());
        } else if (path instanceof P_Path2 pair) {
            path(pair.getLeft());
            path(pair.getRight());
        } else if (path instanceof P_NegPropSet others) {
            others.getNodes().forEach(this::path);
        }
    }

    private void triple(Triple triple) {
        patterns++;
        if (triple.getPredicate().isURI()) {
            properties.add(triple.getPredicate().getURI());
        }
        if (triple.getPredicate().hasURI(Property.TYPE.iri())
                && triple.getObject().isURI()) {
            types.add(triple.getObject().getURI());
        }
    }

    private static boolean isJudged(String iri, TypeSystem ontology, boolean open) {
        String stem = Names.stemOf(iri);
        return !open
                || ontology.types().stream()
                        .flatMap(type -> type.terms().stream())
                        .map(Names::stemOf)
                        .anyMatch(stem::equals);
    }

    /** A term of the same name in another namespace is the likeliest to be meant. */
    private static RefusedException unknown(String kind, String iri, Collection<String> known) {
        String name = Names.localName(iri);
        String namesakes = known.stream()
                .filter(term -> Names.localName(term).equals(name))
                .sorted()
                .collect(joining(", "));
        return new RefusedException(Problem.of(Code.UNKNOWN_NAME, "no loaded schema has this " + kind)
                .withFound(iri)
                .withAllowed(
                        namesakes.isEmpty()
                                ? Spelling.nearest(
                                        name,
                                        known.stream().map(Names::localName).toList())
                                : namesakes));
    }
}
