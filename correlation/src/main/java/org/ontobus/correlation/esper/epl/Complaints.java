package org.ontobus.correlation.esper.epl;

import static java.util.stream.Collectors.joining;

import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ChainableContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.EvalEqualsExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.IdentOrTickedContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.PatternFilterExpressionContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.esper.hosting.Engine;
import org.ontobus.correlation.esper.hosting.Trail;
import org.ontobus.correlation.rows.Cell;
import org.ontobus.correlation.rows.Layouts;
import org.ontobus.correlation.rows.Usage;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** Puts what Esper says of a statement in the author's terms, and at the place that it means. */
final class Complaints {
    private static final Pattern PROPERTY = Pattern.compile(
            "(?:Property named|resolve property|Property|[Ff]ailed to resolve|property by name|[Cc]olumn) '([^'( ]+)'(?: is not valid| to a| is not found| could not| \\(property)");
    private static final Pattern EXPRESSION =
            Pattern.compile("Failed to validate [^']*'(.*?)(?:\\.\\.\\.\\(\\d+ chars\\))?': ");
    private static final Pattern QUOTED = Pattern.compile("'([\\w.]+)'");
    private static final Pattern CAST = Pattern.compile("(?s)class (\\S+) cannot be cast to class (\\S+).*");
    private static final int COMPARED = 8;

    private final Statement statement;
    private final Streams streams;
    private final Engine engine;
    private final Layouts everything;

    Complaints(Statement statement, Streams streams, Engine engine, Ontology ontology) {
        this.statement = statement;
        this.streams = streams;
        this.engine = engine;
        this.everything = new Layouts(ontology, Usage.ALL);
    }

    RefusedException of(String said) {
        Matcher property = PROPERTY.matcher(said);
        Problem problem = property.find() ? unknown(property.group(1)) : null;
        return new RefusedException(problem != null ? problem : other(said));
    }

    /** Follows the path as it was written, to the first step that leads nowhere. */
    private @Nullable Problem unknown(String path) {
        String last = path.substring(path.lastIndexOf('.') + 1).replaceAll("\\[.*", "");
        for (ChainableContext chain : Trees.all(statement.tree, ChainableContext.class)) {
            List<Link> links = Link.of(chain);
            if (links.stream().anyMatch(link -> link.name().equals(last))
                    || Trees.name(chain).startsWith(path)) {
                Problem problem = follow(chain, links);
                if (problem != null) {
                    return problem;
                }
            }
        }
        return null;
    }

    private @Nullable Problem follow(ChainableContext chain, List<Link> links) {
        Set<String> aliases = Usages.aliases(statement);
        boolean aliased = links.size() > 1 && aliases.contains(links.get(0).name());
        List<Streams.Use> reads = streams.reads(statement);
        PatternFilterExpressionContext atom = Trees.above(chain, PatternFilterExpressionContext.class);
        List<Streams.Use> meant = reads.stream()
                .filter(use -> aliased
                        ? alias(use).equals(links.get(0).name())
                        : use.node().getParent().equals(atom))
                .toList();
        meant = meant.isEmpty() ? reads : meant;
        String owner = meant.stream().map(use -> use.flow().written).distinct().collect(joining(" or "));
        Map<String, @Nullable Cell> known = new LinkedHashMap<>();
        meant.forEach(use -> columns(use.flow(), known));
        if (!aliased) {
            aliases.forEach(alias -> known.put(alias, null));
        }
        for (int i = aliased ? 1 : 0; i < links.size() && !links.get(i).isCall(); i++) {
            Link link = links.get(i);
            Cell cell = known.get(link.name());
            if (!known.containsKey(link.name())) {
                return statement
                        .problem(Code.UNKNOWN_NAME, link.node(), owner + " has no such property")
                        .withFound(link.name())
                        .withAllowed(Spelling.nearest(link.name(), known.keySet()));
            } else if (cell == null) {
                return null;
            } else if (cell.repeats()
                    && !link.isIndexed()
                    && i + 1 < links.size()
                    && !links.get(i + 1).isCall()) {
                return statement.problem(
                        Code.BAD_RULE,
                        link.node(),
                        "%s may repeat; write %<s[0].%s for the first, or %1$s.anyOf(x => x.%2$s ...)"
                                .formatted(link.name(), links.get(i + 1).name()));
            }
            known.clear();
            owner = link.name();
            if (cell.nested() != null) {
                cell.nested().cells().forEach(each -> known.put(each.name(), each));
            }
        }
        return null;
    }

    private static String alias(Streams.Use use) {
        if (use.node().getParent() instanceof PatternFilterExpressionContext atom) {
            return atom.i == null ? "" : atom.i.getText();
        }
        IdentOrTickedContext alias =
                ((ParserRuleContext) use.node().getParent().getParent()).getRuleContext(IdentOrTickedContext.class, 0);
        return alias == null ? "" : Trees.name(alias);
    }

    private void columns(Streams.Flow flow, Map<String, @Nullable Cell> known) {
        var type = engine.type(flow.name);
        if (type != null) {
            Stream.of(type.getPropertyNames())
                    .filter(name -> !name.startsWith(Trail.COLUMN))
                    .forEach(name -> known.putIfAbsent(name, null));
        }
        if (flow.kind == Streams.Kind.INPUT && flow.type != null) {
            everything.of(flow.type).cells().forEach(cell -> known.put(cell.name(), cell));
        }
    }

    private Problem other(String said) {
        String message = said;
        ParseTree place = null;
        Matcher expression = EXPRESSION.matcher(said);
        while (expression.find()) {
            ParseTree found = written(expression.group(1));
            place = found != null ? found : place;
            message = said.substring(expression.end());
        }
        Matcher quoted = QUOTED.matcher(message);
        while (place == null && quoted.find()) {
            String word = quoted.group(1).substring(quoted.group(1).lastIndexOf('.') + 1);
            place = Trees.all(statement.tree, TerminalNode.class).stream()
                    .filter(leaf -> Trees.name(leaf).equals(word))
                    .findFirst()
                    .orElse(null);
        }
        if (message.contains("exception during code-generation")
                || message.contains("Cannot invoke \"")
                || message.contains(" out of bounds for length ")) {
            message =
                    "these clauses cannot be compiled together; see that each is complete, as in: output first every 1 min";
        } else if (message.contains("StackOverflowError")) {
            message = "an expression has too many terms";
        }
        message = CAST.matcher(message).replaceFirst("a value is of the type $1, where $2 is needed");
        message = message.replaceAll(
                        "java\\.(lang|util)\\.|ob_(?=sum|avg|stddev)|_ob\\d+| \\(did you mean 'ob_\\w+'\\?\\)", "")
                .replaceAll("Plug-in aggregation function '(\\w+)' failed validation: it", "$1")
                .replaceAll("'ob_node\\d+", "'node");
        return statement.problem(
                Code.BAD_RULE,
                place != null ? place : statement.body,
                message.isEmpty() ? said : Character.toLowerCase(message.charAt(0)) + message.substring(1));
    }

    /** Esper prints an expression anew, and cuts it short. */
    private @Nullable ParseTree written(String printed) {
        String wanted = squeezed(printed.replaceAll("ob_(text\\(|(?=sum|avg|stddev))", ""));
        ParseTree best = null;
        int longest = Math.min(wanted.length(), COMPARED) - 1;
        for (ParserRuleContext node : Trees.all(statement.tree, ParserRuleContext.class)) {
            if (node instanceof EvalEqualsExpressionContext || node instanceof ExpressionContext) {
                String text = squeezed(node.getText());
                int common = java.util.Arrays.mismatch(text.toCharArray(), wanted.toCharArray());
                common = common < 0 ? wanted.length() + 1 : common;
                best = common > longest ? node : best;
                longest = Math.max(longest, common);
            }
        }
        return best;
    }

    private static String squeezed(String text) {
        return text.replaceAll("[\\s'\"`()]", "").toLowerCase(Locale.ROOT);
    }
}
