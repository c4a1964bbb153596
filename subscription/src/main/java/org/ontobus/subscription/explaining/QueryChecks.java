package org.ontobus.subscription.explaining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.atlas.io.IndentedLineBuffer;
import org.apache.jena.graph.Node;
import org.apache.jena.query.Query;
import org.apache.jena.shared.PrefixMapping;
import org.apache.jena.sparql.core.Prologue;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.path.PathWriter;
import org.apache.jena.sparql.serializer.SerializationContext;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementFilter;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.ElementPathBlock;
import org.apache.jena.sparql.util.ExprUtils;
import org.apache.jena.sparql.util.FmtUtils;
import org.apache.jena.vocabulary.RDF;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.sparql.QueryText;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Located;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.sql.SqlWording;

/**
 * Takes apart an ASK query that has only triple patterns and filters. Each is tried together with those before it, up to
 * the first that leaves no solution.
 */
final class QueryChecks {
    private final TypeSystem types;
    private final List<Clause> clauses = new ArrayList<>();

    /** A pattern or filter as it is shown, and with full IRIs; and the properties whose values it tests. */
    private record Clause(String shown, String full, List<Node> properties) {}

    QueryChecks(TypeSystem types, String ask) {
        this.types = types;
        Map<String, String> prefixes = new HashMap<>();
        for (String prefix : types.typeNames().prefixes()) {
            Set<String> namespaces = types.typeNames().stems(prefix);
            if (namespaces.size() == 1) {
                prefixes.put(prefix, namespaces.iterator().next());
            }
        }
        try {
            takeApart(new QueryText(ask, Limits.WIDEST).parse(prefixes));
        } catch (RefusedException ambiguousPrefix) {
            // It stays one condition.
        }
    }

    /** {@code compile} gives the condition of a selector, unless that is refused. */
    List<Check> explain(Scene scene, Function<String, Optional<Condition>> compile) {
        List<Check> checks = new ArrayList<>();
        StringBuilder pattern = new StringBuilder();
        for (Clause clause : clauses) {
            pattern.append(clause.full).append(" . ");
            Optional<Condition> condition =
                    compile.apply("ob_sparql = " + SqlWording.constant("ASK { " + pattern + "}"));
            if (condition.isEmpty() || scene.isSpent()) {
                break;
            }
            Check tried = scene.check(clause.shown, condition.get(), scene.root);
            List<String> met = new ArrayList<>(tried.met());
            clause.properties.forEach(iri -> met.addAll(values(types.property(iri.getURI()), scene)));
            checks.add(new Check(tried.text(), tried.outcome(), met, List.of()));
            if (!tried.holds()) {
                break;
            }
        }
        return checks;
    }

    private void takeApart(Query query) {
        if (query.hasValues()
                || query.hasLimit()
                || query.hasOffset()
                || query.hasGroupBy()
                || query.hasHaving()
                || !(query.getQueryPattern() instanceof ElementGroup group)) {
            return;
        }
        List<TriplePath> triples = new ArrayList<>();
        List<ElementFilter> filters = new ArrayList<>();
        for (Element element : group.getElements()) {
            if (element instanceof ElementPathBlock block) {
                triples.addAll(block.getPattern().getList());
            } else if (element instanceof ElementFilter filter) {
                filters.add(filter);
            } else {
                return;
            }
        }
        Prologue shown = new Prologue(query.getPrefixMapping());
        Prologue full = new Prologue(PrefixMapping.Factory.create());
        triples.forEach(triple ->
                clauses.add(new Clause(text(triple, shown), text(triple, full), properties(Stream.of(triple)))));
        for (ElementFilter filter : filters) {
            Set<Var> variables = filter.getExpr().getVarsMentioned();
            clauses.add(new Clause(
                    text(filter, shown),
                    text(filter, full),
                    properties(triples.stream()
                            .filter(triple -> triple.getObject() instanceof Var value && variables.contains(value)))));
        }
    }

    private static List<Node> properties(Stream<TriplePath> triples) {
        return triples.filter(TriplePath::isTriple)
                .map(TriplePath::getPredicate)
                .filter(predicate -> predicate.isURI() && !predicate.equals(RDF.Nodes.type))
                .distinct()
                .toList();
    }

    private static List<String> values(Property property, Scene scene) {
        return scene.values(
                property.name(),
                within(scene.root)
                        .filter(at -> at.field().property().equals(property))
                        .toList(),
                List.of());
    }

    private static Stream<Located> within(Located at) {
        return IntStream.range(0, at.field().children().size())
                .mapToObj(at::child)
                .flatMap(child -> Stream.concat(Stream.of(child), within(child)));
    }

    private static String text(TriplePath triple, Prologue names) {
        return text(triple.getSubject(), names) + " "
                + (triple.isTriple()
                        ? text(triple.getPredicate(), names)
                        : PathWriter.asString(triple.getPath(), names))
                + " " + text(triple.getObject(), names);
    }

    private static String text(Node node, Prologue names) {
        return Var.isBlankNodeVar(node)
                ? "_:b" + node.getName().replaceAll("\\W", "")
                : FmtUtils.stringForNode(node, names.getPrefixMapping());
    }

    private static String text(ElementFilter filter, Prologue names) {
        IndentedLineBuffer out = new IndentedLineBuffer();
        ExprUtils.fmtSPARQL(out, filter.getExpr(), new SerializationContext(names));
        String expression = out.asString().strip();
        return "FILTER " + (expression.matches("(?s)[(\\p{Alpha}].*[)}]") ? expression : "(" + expression + ")");
    }
}
