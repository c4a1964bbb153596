package org.ontobus.ontology.checking;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.saxon.SaxonParser;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Focus;

/** Finds the code lists in mappings that are known to compile. */
public final class CodeLists {
    private final TypeSystem types;
    private final Statements statements;
    private final EventType from;
    private final EventType to;
    private final List<CodeList> found = new ArrayList<>();

    private CodeLists(TypeSystem types, Statements statements, EventType from, EventType to) {
        this.types = types;
        this.statements = statements;
        this.from = from;
        this.to = to;
    }

    public static List<CodeList> all(TypeSystem types, Statements statements) {
        List<CodeList> all = new ArrayList<>();
        for (Stated source : statements.with("ob:from")) {
            for (Stated target : statements.about(source.subject(), "ob:to")) {
                CodeLists lists =
                        new CodeLists(types, statements, types.type(source.text()), types.type(target.text()));
                lists.block(source.subject(), List.of(), List.of());
                all.addAll(lists.found);
            }
        }
        return all;
    }

    /** Warns of each list that refuses a value which its source's schema allows. */
    public static void warn(TypeSystem types, Statements statements, Report report) {
        for (CodeList list : all(types, statements)) {
            if (!list.gaps().isEmpty()) {
                report.warn(list.statement()
                        .place(Problem.of(
                                Code.IRREGULAR_SCHEMA,
                                "the code list for " + list.property().name() + " lacks "
                                        + String.join(", ", list.gaps())
                                        + ", so the mapping fails on a valid "
                                        + list.from().name()
                                        + " that has it; add it, or ob:otherwise")));
            }
        }
    }

    /** {@code steps} lead to the items of the blocks around, and {@code conditions} hold of them. */
    private void block(Node node, List<String> steps, List<String> conditions) {
        List<String> way = with(steps, node, "ob:each");
        List<String> tests = with(conditions, node, "ob:when");
        for (Stated part : statements.about(node)) {
            Optional<Stated> codes = statements.first(part.object(), "ob:codes");
            if (codes.isPresent()) {
                add(part, codes.get(), with(way, part.object(), "ob:select"), tests);
            } else if (part.predicate().equals("ob:with")
                    || (part.object().isBlank() && !part.predicate().startsWith("rdfs:"))) {
                block(part.object(), way, tests);
            }
        }
    }

    private void add(Stated part, Stated codes, List<String> steps, List<String> conditions) {
        Focus focus = Focus.on(from, types);
        for (String step : steps) {
            focus = focus.resolve(SaxonParser.parse(step, types.typeNames().prefixes(), Limits.DEFAULT))
                    .focus();
        }
        Map<String, String> meanings = new LinkedHashMap<>();
        for (Stated item : statements.items(codes.object())) {
            List<Stated> pair = statements.items(item.object());
            meanings.putIfAbsent(
                    focus.canonical(pair.get(0).text()), pair.get(1).text());
        }
        String name = focus.name();
        String select = steps.get(steps.size() - 1);
        Stream<String> predicates =
                steps.stream().filter(step -> step.contains("[")).map(step -> step.substring(step.indexOf('[')));
        boolean guarded = !name.isEmpty()
                && (select.endsWith("]")
                        || Stream.concat(conditions.stream(), predicates)
                                .flatMap(Pattern.compile("[^\\p{L}\\p{N}_.-]+")::splitAsStream)
                                .anyMatch(word -> word.equals(name) || word.equals(".")));
        found.add(new CodeList(
                codes,
                from,
                to,
                types.property(Statements.fullName(part.predicate())),
                name.isEmpty() ? select : name,
                new LinkedHashSet<>(
                        focus.listed().stream().map(focus::canonical).toList()),
                guarded,
                meanings,
                statements
                        .first(part.object(), "ob:otherwise")
                        .map(Stated::text)
                        .orElse(null)));
    }

    private List<String> with(List<String> texts, Node node, String term) {
        return Stream.concat(
                        texts.stream(), statements.about(node, term).stream().map(Stated::text))
                .toList();
    }
}
