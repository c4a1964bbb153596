package org.ontobus.correlation.esper.epl;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.CreateSchemaDefContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.CreateSelectionListContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.CreateWindowExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.CreateWindowExprModelAfterContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.GroupByListExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.IdentOrTickedContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MatchRecogContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MatchRecogPatternAtomContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.OnExprFromContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.OnSelectInsertExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.OnStreamExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.OutputLimitContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.PatternFilterExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.PatternInclusionExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.QualifyExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SelectExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.StreamExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ViewExpressionsContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.esper.hosting.Aggregations;
import org.ontobus.correlation.esper.hosting.Engine;
import org.ontobus.correlation.esper.hosting.Trail;

/** Rewrites a statement so that each of its rows carries the events behind it, in a hidden column. */
final class Trails {
    private final Statement statement;
    private final Engine engine;
    private final Streams streams;
    private final Set<String> aliases;
    private @Nullable List<String> sources;

    Trails(Statement statement, Streams streams, Engine engine) {
        this.statement = statement;
        this.streams = streams;
        this.engine = engine;
        aliases = Usages.aliases(statement);
    }

    /** Gives the column to a schema or a named window that the statement creates, unless its model has it. */
    void declare() {
        CreateSchemaDefContext schema = statement.body.createSchemaExpr() == null
                ? null
                : statement.body.createSchemaExpr().createSchemaDef();
        CreateWindowExprContext window = statement.body.createWindowExpr();
        String column = Trail.COLUMN + " java.lang.Object";
        if (schema != null
                && schema.createSchemaQual().stream()
                        .noneMatch(each -> Trees.word(each.i).matches("inherits|copyfrom"))) {
            statement.wrap(schema.RPAREN(), (schema.createColumnList() == null ? "" : ", ") + column, "");
        } else if (window != null && window.createColumnList() != null) {
            statement.append(window.createColumnList(), ", " + column);
        } else if (window != null) {
            CreateWindowExprModelAfterContext model = window.createWindowExprModelAfter();
            CreateSelectionListContext list = model.createSelectionList();
            if (list != null && !list.getText().contains("*") && hasColumn(streams.at(model.classIdentifier()))) {
                statement.append(list, ", " + Trail.COLUMN);
            }
        }
    }

    /** {@code reachesTarget} is false where the insert is taken out, and the rows are only listened to. */
    void carry(Select select, boolean reachesTarget) {
        boolean exists = reachesTarget && engine.type(select.target().name) != null;
        boolean gathers = gathers(select);
        boolean passesEvent = select.list().selectionListElement().size() == 1
                && aliases.contains(select.list().getText());
        if (select.target().kind == Streams.Kind.TABLE
                || select.list().getText().startsWith("transpose(")
                || (exists && (select.hasWildcard() || passesEvent || !hasColumn(select.target())))
                || (select.list().getText().equals("*") && !gathers && !isRecognizing(select))) {
            return;
        }
        List<String> from = sources(select);
        if (from.isEmpty()) {
            return;
        }
        if (isRecognizing(select) && select.hasWildcard()) {
            return;
        }
        String rows = String.join(", ", from);
        String trail = !gathers
                ? "ob_trail_of(" + rows + ")"
                : Aggregations.TRAILS + "("
                        + (from.size() == 1 && !isRecognizing(select) ? rows : "ob_joint(" + rows + ")") + ")";
        // Beside a wildcard it needs a name that the event does not have.
        String name = Trail.COLUMN + (select.hasWildcard() ? statement.index : "");
        statement.append(select.list(), ", " + trail + " as " + name + " ");
        if (select.names() != null) {
            statement.append(select.names(), ", " + name);
        }
    }

    private boolean hasColumn(Streams.Flow flow) {
        var type = engine.type(flow.name);
        return type != null && type.isProperty(Trail.COLUMN);
    }

    /** Whether a row stands for a group. A column that is no aggregate would then make Esper give a row an event. */
    private static boolean gathers(Select select) {
        OutputLimitContext output = select.owner().getRuleContext(OutputLimitContext.class, 0);
        return !select.aggregates().isEmpty()
                || (select.owner().getRuleContext(GroupByListExprContext.class, 0) != null
                        && !select.hasWildcard()
                        && (!Trees.own(select.owner(), ViewExpressionsContext.class)
                                        .isEmpty()
                                || (output != null && !Trees.word(output.k).equals("first"))));
    }

    private static boolean isRecognizing(Select select) {
        return select.owner() instanceof SelectExprContext plain && plain.matchRecog() != null;
    }

    /** The names of the statement's streams, which are given names where they have none. */
    private List<String> sources(Select select) {
        if (select.owner() instanceof OnSelectInsertExprContext branch && branch.onSelectInsertFromClause() != null) {
            return List.of();
        }
        if (sources == null) {
            sources = new ArrayList<>();
            if (select.owner() instanceof SelectExprContext plain && plain.matchRecog() != null) {
                measure(plain.matchRecog());
                sources.add(Trail.COLUMN);
                return sources;
            }
            for (ParserRuleContext node : Trees.own(statement.body, ParserRuleContext.class)) {
                if (node instanceof StreamExpressionContext
                        || node instanceof OnStreamExprContext
                        || node instanceof OnExprFromContext) {
                    sources.add(name(node, sources.size()));
                }
            }
        }
        return sources;
    }

    private String name(ParserRuleContext stream, int position) {
        IdentOrTickedContext alias = stream.getRuleContext(IdentOrTickedContext.class, 0);
        if (alias != null) {
            return alias.getText();
        }
        ParseTree views = stream.getRuleContext(ViewExpressionsContext.class, 0);
        statement.append(
                stream instanceof OnExprFromContext ? stream : views != null ? views : stream.getChild(0),
                " as ob_s" + position + " ");
        return "ob_s" + position;
    }

    /** An event with no tag would be left out of the match. Annotations go by tags, so with those it stays so. */
    void tagAtoms() {
        int count = 0;
        for (PatternInclusionExpressionContext pattern :
                Trees.own(statement.body, PatternInclusionExpressionContext.class)) {
            for (PatternFilterExpressionContext atom : Trees.own(pattern, PatternFilterExpressionContext.class)) {
                QualifyExpressionContext qualifier = requireNonNull(Trees.above(atom, QualifyExpressionContext.class));
                if (atom.i == null
                        && qualifier.n == null
                        && pattern.annotationEnum().isEmpty()) {
                    statement.wrap(atom, " ob_t" + count++ + "=", "");
                }
            }
        }
    }

    private void measure(MatchRecogContext recognize) {
        String variables = Trees.all(recognize, MatchRecogPatternAtomContext.class).stream()
                .map(atom -> atom.i.getText())
                .distinct()
                .collect(joining(", "));
        statement.append(recognize.matchRecogMeasures(), ", ob_trail_of(" + variables + ") as " + Trail.COLUMN + " ");
    }
}
