package org.ontobus.correlation.esper.epl;

import static java.util.Objects.requireNonNull;

import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarLexer;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.AnnotationEnumContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.Builtin_instanceofContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.Builtin_typeofContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ChainableContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ChainableElementsContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ChainableWithArgsContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ClassDeclContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ClassIdentifierNoDimensionsContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ClassIdentifierWithDimensionsContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.CreateDataflowContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.CreateSchemaExprContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.DatabaseJoinExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.EvalEqualsExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.EvalRelationalExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ExpressionDeclContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.FafDeleteContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.FafInsertContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.FafUpdateContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.GuardWhereExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.JsonobjectContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MatchRecogPatternAtomContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MatchRecogPatternContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MatchRecogPatternPermuteContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MatchRecogPatternRepeatContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.MethodJoinExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ObserverExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.PatternInclusionExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.QualifyExpressionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.SubstitutionContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.VariantListContext;
import com.espertech.esper.compiler.internal.generated.EsperEPL2GrammarParser.ViewWParametersContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/**
 * Refuses what would reach beyond the rule: Java, scripts, databases and files. Esper's settings alone do not, since a
 * method of any value leads to its class. Also refuses what would swell as it is compiled.
 */
final class Confinement {
    private static final Map<Class<?>, String> REFUSED = Map.ofEntries(
            Map.entry(ClassDeclContext.class, "a rule cannot hold Java classes"),
            Map.entry(CreateDataflowContext.class, "a rule cannot have data flows"),
            Map.entry(DatabaseJoinExpressionContext.class, "a rule cannot read a database"),
            Map.entry(MethodJoinExpressionContext.class, "a rule cannot read from a Java method"),
            Map.entry(
                    ClassIdentifierNoDimensionsContext.class,
                    "a rule cannot make Java objects; new { a = 1 } makes a node, and { 1, 2 } a list"),
            Map.entry(FafDeleteContext.class, "this is a query, which a rule cannot be; write on ... delete"),
            Map.entry(FafUpdateContext.class, "this is a query, which a rule cannot be; write on ... update"),
            Map.entry(FafInsertContext.class, "this is a query, which a rule cannot be; write insert into ... select"),
            Map.entry(
                    SubstitutionContext.class, "nothing fills in a parameter of a rule; use create constant variable"),
            Map.entry(JsonobjectContext.class, "JSON cannot stand in a rule; write new { a = 1 }"),
            Map.entry(VariantListContext.class, "a schema lists its columns, as in create schema Hot(mote string)"),
            Map.entry(
                    Builtin_instanceofContext.class,
                    "a rule knows no Java classes; ob_type is the name of an event's type"),
            Map.entry(Builtin_typeofContext.class, "ob_type is the name of an event's type"));

    private static final List<String> VALUE_TYPES =
            List.of("string", "boolean", "bool", "int", "integer", "long", "double", "float");
    private static final List<String> WINDOWS = List.of(
            ("time time_batch time_length_batch time_accum time_order timetolive ext_timed ext_timed_batch length length_batch keepall"
                            + " firsttime firstlength firstevent firstunique lastevent unique groupwin sort rank expr expr_batch size uni linest correl weighted_avg")
                    .split(" "));
    private static final Set<String> SIGNS = Set.of("<", "<=", ">", ">=", "=", "!=", "<>", "is");
    private static final List<String> STAMPS =
            List.of("ob_id", "ob_start", "ob_end", "ob_time", "ob_timeEnd", "ob_type");

    /** Esper calls a method even where the parentheses are left out. */
    private static final Pattern METHOD = Pattern.compile(
            "get[A-Z].*|hashCode|toString|wait|notify|notifyAll|intern|clone|chars|codePoints|lines|describeConstable");

    private static final Pattern TICKED = Pattern.compile("`[\\p{L}\\p{N}_:./#~ -]+`");
    private static final Pattern OF_CLASS = Pattern.compile("(javax?|com|org)\\.|[A-Z][a-z]\\w*\\.\\w+\\(");
    private static final int MAX_EXPANDED = 200_000;
    private static final int MAX_STATES = 500;

    /** The size of each declared expression with those that it uses written out. */
    private final Map<String, Long> declared = new HashMap<>();

    private final Set<String> streams;

    /** {@code streams} are the names of those that the file reads or makes. */
    Confinement(Set<String> streams) {
        this.streams = streams;
    }

    void check(Statement statement) {
        for (ExpressionDeclContext declaration : Trees.all(statement.tree, ExpressionDeclContext.class)) {
            if (declaration.expressionDef().expression() == null) {
                throw statement.refusal(declaration, "a rule cannot hold scripts");
            }
            declared.put(declaration.name.getText(), size(statement, declaration.expressionDef()));
        }
        size(statement, statement.body);
        for (ParseTree node : Trees.all(statement.tree, ParseTree.class)) {
            String reason = REFUSED.get(node.getClass());
            if (reason != null) {
                throw statement.refusal(
                        node instanceof ClassIdentifierNoDimensionsContext ? node.getParent() : node, reason);
            }
            check(statement, node);
        }
    }

    private void check(Statement statement, ParseTree node) {
        if (node instanceof TerminalNode leaf) {
            token(statement, leaf);
        } else if (node instanceof ChainableWithArgsContext step) {
            link(statement, Link.of(step));
        } else if (node instanceof ClassIdentifierWithDimensionsContext type) {
            String name = Trees.name(type.classIdentifier());
            if (!Calls.has(VALUE_TYPES, name) && !streams.contains(name)) {
                throw unknown(statement, type, "a rule has no values of this type", name, VALUE_TYPES);
            }
        } else if (node instanceof EvalRelationalExpressionContext || node instanceof EvalEqualsExpressionContext) {
            oneComparison(statement, (ParserRuleContext) node);
        } else if (node instanceof ViewWParametersContext view && view.i != null) {
            builtIn(statement, view.IDENT(), "window", WINDOWS);
        } else if (node instanceof GuardWhereExpressionContext guard) {
            builtIn(statement, guard.IDENT(1), "guard", List.of("within", "withinmax"));
        } else if (node instanceof ObserverExpressionContext timer && timer.nm != null) {
            builtIn(statement, timer.IDENT(1), "timer", List.of("interval", "at", "schedule"));
        } else if (node instanceof AnnotationEnumContext annotation
                && !(annotation.getParent() instanceof PatternInclusionExpressionContext
                        && annotation.getText().matches("(?i)@(SuppressOverlappingMatches|DiscardPartialsOnMatch)"))) {
            throw statement.refusal(node, "a rule cannot have this annotation here");
        } else if (node instanceof CreateSchemaExprContext schema
                && !List.of("", "map").contains(Trees.word(schema.keyword))) {
            throw statement.refusal(node, "a rule's schemas are all of one kind; write create schema");
        } else if (node instanceof MatchRecogPatternContext pattern && states(pattern) > MAX_STATES) {
            throw statement.refusal(
                    node,
                    "with its repeats and permutations written out, the pattern has more than " + MAX_STATES
                            + " variables");
        } else if (node instanceof QualifyExpressionContext every && isEvery(every)) {
            for (QualifyExpressionContext inner : Trees.own(every.guardPostFix(), QualifyExpressionContext.class)) {
                if (isEvery(inner)) {
                    throw statement.refusal(
                            inner,
                            "every within every doubles the pattern's state at each match; write every a=A -> every b=B");
                }
            }
        }
    }

    /** Esper's grammar takes a chain of them, and its compiler then fails. */
    private static void oneComparison(Statement statement, ParserRuleContext node) {
        List<ParseTree> signs = node.children.stream()
                .filter(child -> child instanceof TerminalNode leaf && SIGNS.contains(Trees.word(leaf.getSymbol())))
                .toList();
        if (signs.size() > 1) {
            throw statement.refusal(signs.get(1), "comparisons cannot be chained; write a < b and b < c");
        }
    }

    private static void builtIn(Statement statement, TerminalNode name, String what, List<String> known) {
        if (!known.contains(name.getText())) {
            throw unknown(statement, name, "there is no such " + what, name.getText(), known);
        }
    }

    static boolean isEvery(QualifyExpressionContext node) {
        return node.e != null || node.d != null;
    }

    private static void token(Statement statement, TerminalNode leaf) {
        int type = leaf.getSymbol().getType();
        String name = Trees.name(leaf);
        if (type == EsperEPL2GrammarLexer.TICKED_STRING_LITERAL
                && !TICKED.matcher(leaf.getText()).matches()) {
            throw statement.refusal(leaf, "no type or property has such a name");
        } else if (type == EsperEPL2GrammarLexer.QUESTION
                && Trees.above(leaf, MatchRecogPatternContext.class) == null) {
            throw statement.refusal(leaf, "a rule has no dynamic properties; read the subtype that has the property");
        } else if ((type == EsperEPL2GrammarLexer.IDENT || type == EsperEPL2GrammarLexer.TICKED_STRING_LITERAL)
                && name.toLowerCase(Locale.ROOT).startsWith("ob_")
                && !STAMPS.contains(name)) {
            throw unknown(statement, leaf, "names that start with ob_ are Ontobus' own", name, STAMPS);
        }
    }

    private void link(Statement statement, Link link) {
        if (!link.isCall()) {
            List<String> parts = List.of(link.name().split("\\\\?\\.", -1));
            if (parts.stream()
                    .skip(link.isRoot() ? 1 : 0)
                    .anyMatch(part -> METHOD.matcher(part).matches())) {
                throw unknown(statement, link.node(), "a rule cannot call this method", link.name(), Calls.METHODS);
            }
        } else if (link.isRoot()) {
            if (!Calls.has(Calls.FUNCTIONS, link.name()) && !declared.containsKey(link.name())) {
                List<String> known = Stream.of(
                                Calls.FUNCTIONS.stream(),
                                declared.keySet().stream(),
                                Calls.OF_MATH.stream().map(name -> "Math." + name))
                        .flatMap(names -> names)
                        .toList();
                throw unknown(
                        statement,
                        link.node(),
                        "a rule has no such function",
                        link.name(),
                        Calls.OF_MATH.contains(link.name()) ? List.of("Math." + link.name()) : known);
            }
        } else {
            ChainableElementsContext rest = requireNonNull(Trees.above(link.node(), ChainableElementsContext.class));
            boolean ofMath = rest.getParent() instanceof ChainableContext chain
                    && chain.getText().matches("(?s)(java\\.lang\\.)?Math\\." + Pattern.quote(link.name()) + "\\(.*");
            List<String> allowed = ofMath ? Calls.OF_MATH : Calls.METHODS;
            if (!Calls.has(allowed, link.name())) {
                String instead = switch (link.name()) {
                    case "matches" -> "; write text regexp 'pattern'";
                    case "split" -> "; write tokenize(text, 'pattern')";
                    case "replace", "replaceAll" -> "; write replace(text, 'pattern', 'replacement')";
                    case "toString", "valueOf" -> "; write cast(value, string)";
                    case "parseInt", "parseLong" -> "; write cast(text, long)";
                    case "parseDouble", "parseFloat" -> "; write cast(text, double)";
                    default -> "";
                };
                if (!ofMath && OF_CLASS.matcher(rest.getParent().getText()).lookingAt()) {
                    throw new RefusedException(statement
                            .problem(
                                    Code.BAD_RULE,
                                    link.node(),
                                    "a rule cannot call this method, nor any Java class but Math" + instead)
                            .withFound(link.name()));
                }
                throw unknown(statement, link.node(), "a rule cannot call this method" + instead, link.name(), allowed);
            }
        }
    }

    /** An argument may be written out wherever its parameter stands, so sizes multiply. */
    private long size(Statement statement, ParseTree node) {
        long size = node instanceof TerminalNode ? 1 : 0;
        for (int i = 0; i < node.getChildCount(); i++) {
            size += size(statement, node.getChild(i));
        }
        if (node instanceof ChainableWithArgsContext step && Link.of(step).isRoot()) {
            size += declared.getOrDefault(Link.of(step).name(), 0L);
        }
        if (size > MAX_EXPANDED) {
            throw statement.refusal(node, "with the declared expressions written out, this is too large");
        }
        return size;
    }

    private static double states(ParseTree node) {
        double states = node instanceof MatchRecogPatternAtomContext ? 1 : 0;
        double times = 1;
        for (int i = 0; i < node.getChildCount(); i++) {
            if (node.getChild(i) instanceof MatchRecogPatternRepeatContext repeat) {
                for (ExpressionContext bound : repeat.expression()) {
                    times = Math.max(times, Objects.requireNonNullElse(Trees.number(bound), Double.POSITIVE_INFINITY));
                }
            } else {
                states += states(node.getChild(i));
            }
        }
        for (int n = node instanceof MatchRecogPatternPermuteContext permute
                        ? permute.matchRecogPatternAlteration().size()
                        : 0;
                n > 1;
                n--) {
            times *= n;
        }
        return states * times;
    }

    private static RefusedException unknown(
            Statement statement, ParseTree place, String message, String name, List<String> known) {
        return new RefusedException(statement
                .problem(Code.BAD_RULE, place, message)
                .withFound(name)
                .withAllowed(Spelling.nearest(name, known)));
    }
}
