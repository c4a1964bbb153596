package org.ontobus.correlation.esper.epl;

import static java.util.stream.Collectors.joining;

import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ClassIdentifierContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ColumnListContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.HavingClauseContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.InsertIntoExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.OnMergeExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.OrderByListExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SelectClauseContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SelectExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SelectionListContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SelectionListElementContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SelectionListElementExprContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One list of selected columns that goes somewhere, whichever kind of statement has it.
 *
 * @param owner the select, the on-select, the branch of a split or the insert of a merge
 * @param names the list of names after {@code insert into X}
 */
record Select(
        Statement statement,
        ParserRuleContext owner,
        SelectionListContext list,
        @Nullable ColumnListContext names,
        Streams.Flow target) {
    /** Esper compiles a class for each. */
    private static final int MOST = 100;

    static List<Select> of(Statement statement, Streams streams) {
        List<Select> selects = new ArrayList<>();
        for (SelectionListContext list : Trees.own(statement.body, SelectionListContext.class)) {
            if (selects.size() == MOST) {
                throw new RefusedException(
                        statement.problem(Code.TOO_LARGE, list, "a statement may have " + MOST + " inserts"));
            }
            ParserRuleContext parent = list.getParent();
            ParserRuleContext owner = parent instanceof SelectClauseContext ? parent.getParent() : parent;
            InsertIntoExprContext insert = owner.getRuleContext(InsertIntoExprContext.class, 0);
            ParserRuleContext naming = insert != null ? insert : owner;
            ParseTree target = naming.getRuleContext(ClassIdentifierContext.class, 0);
            if (target == null && owner instanceof SelectExprContext select) {
                target = select.intoTableExpr() != null ? select.intoTableExpr().IDENT() : parent;
            } else if (target == null) {
                OnMergeExprContext merge = Trees.above(list, OnMergeExprContext.class);
                target = merge != null ? merge.IDENT() : list;
            }
            selects.add(new Select(
                    statement, owner, list, naming.getRuleContext(ColumnListContext.class, 0), streams.at(target)));
        }
        return selects;
    }

    @Nullable
    InsertIntoExprContext insert() {
        return owner.getRuleContext(InsertIntoExprContext.class, 0);
    }

    /** Whether it takes all the columns of some event as its own. */
    boolean hasWildcard() {
        return list.selectionListElement().stream()
                .anyMatch(element ->
                        element.s != null || (element.streamSelector() != null && element.streamSelector().i == null));
    }

    /** The aggregates that make its rows. */
    List<ParserRuleContext> aggregates() {
        return Stream.<ParseTree>of(
                        list,
                        owner.getRuleContext(HavingClauseContext.class, 0),
                        owner.getRuleContext(OrderByListExprContext.class, 0))
                .flatMap(part -> Calls.aggregates(part).stream())
                .toList();
    }

    /** The expressions by the names of their columns. One with no name gets that of its property or its function. */
    Map<String, SelectionListElementExprContext> columns() {
        List<SelectionListElementExprContext> elements = list.selectionListElement().stream()
                .map(SelectionListElementContext::selectionListElementExpr)
                .filter(Objects::nonNull)
                .toList();
        List<String> shortest = elements.stream().map(Select::shortName).toList();
        Map<String, SelectionListElementExprContext> columns = new LinkedHashMap<>();
        for (int i = 0; i < elements.size(); i++) {
            SelectionListElementExprContext element = elements.get(i);
            String name = shortest.get(i);
            if (names != null && i < names.IDENT().size()) {
                name = names.IDENT(i).getText();
            } else if (element.keywordAllowedIdent() == null && Collections.frequency(shortest, name) > 1) {
                name = spelled(element.expression());
            }
            if (name.isEmpty() || columns.putIfAbsent(name, element) != null) {
                throw statement.refusal(
                        element,
                        name.isEmpty() ? "this column needs a name; add one with as" : "two columns are named " + name);
            }
        }
        return columns;
    }

    private static String shortName(SelectionListElementExprContext element) {
        if (element.keywordAllowedIdent() != null) {
            return Trees.name(element.keywordAllowedIdent());
        }
        String property = Link.property(element.expression());
        return property.isEmpty() ? spelled(element.expression()) : property;
    }

    /** {@code avg(a.speed)} gives {@code avg_a_speed}. */
    private static String spelled(ExpressionContext expression) {
        return Trees.all(expression, TerminalNode.class).stream()
                .map(Trees::name)
                .filter(word -> word.matches("[A-Za-z]\\w*"))
                .collect(joining("_"));
    }
}
