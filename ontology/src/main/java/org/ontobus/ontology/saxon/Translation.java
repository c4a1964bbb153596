package org.ontobus.ontology.saxon;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.sf.saxon.expr.Assignation;
import net.sf.saxon.expr.Atomizer;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.BinaryExpression;
import net.sf.saxon.expr.Binding;
import net.sf.saxon.expr.CastableExpression;
import net.sf.saxon.expr.CastingExpression;
import net.sf.saxon.expr.ComparisonExpression;
import net.sf.saxon.expr.ContextItemExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FilterExpression;
import net.sf.saxon.expr.FirstItemExpression;
import net.sf.saxon.expr.FunctionCall;
import net.sf.saxon.expr.HomogeneityChecker;
import net.sf.saxon.expr.IdentityComparison;
import net.sf.saxon.expr.InstanceOfExpression;
import net.sf.saxon.expr.LetExpression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.QuantifiedExpression;
import net.sf.saxon.expr.RangeExpression;
import net.sf.saxon.expr.RootExpression;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.TailExpression;
import net.sf.saxon.expr.VariableReference;
import net.sf.saxon.expr.instruct.Block;
import net.sf.saxon.expr.instruct.Choose;
import net.sf.saxon.expr.instruct.ForEach;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.om.AxisInfo;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.Cardinality;
import net.sf.saxon.value.NumericValue;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.PlaceCalls;

/** Turns Saxon's internal parse tree into ours. It is an allow-list: whatever it does not know is refused. */
final class Translation {
    /** How many levels of the tree one level of brackets may take. */
    private static final int LEVELS_PER_BRACKET = 4;

    private static final Pattern NAME_TEST = Pattern.compile("(?:element|attribute)\\((?:Q\\{(.*)}|(\\*):)([^*,]+)\\)");

    private final Limits limits;
    private final IdentityHashMap<Binding, String> variables = new IdentityHashMap<>();
    private int depth;

    Translation(Limits limits) {
        this.limits = limits;
    }

    Expr of(Expression e) {
        if (++depth > LEVELS_PER_BRACKET * limits.filterDepth() + LEVELS_PER_BRACKET) {
            throw limits.filterTooDeep();
        }
        Expr translated = translate(e instanceof HomogeneityChecker checker ? checker.getBaseExpression() : e);
        depth--;
        return translated;
    }

    private Expr translate(Expression e) {
        if (e instanceof Literal literal) {
            return literal(literal.getGroundedValue());
        } else if (e instanceof RootExpression) {
            return new Expr.Document();
        } else if (e instanceof ContextItemExpression) {
            return new Expr.ContextItem();
        } else if (e instanceof AxisExpression axis) {
            return step(axis);
        } else if (e instanceof SlashExpression slash) {
            return new Expr.Path(chain(slash));
        } else if (e instanceof FilterExpression filter) {
            List<Expr> parts = chain(filter);
            return new Expr.Filtered(parts.get(0), parts.subList(1, parts.size()));
        } else if (e instanceof BinaryExpression binary) {
            return new Expr.Infix(symbol(binary.getOperator()), chain(binary));
        } else if (e instanceof ForEach || e instanceof Block) {
            return new Expr.Infix(e instanceof Block ? "," : "!", operands(e));
        } else if (e instanceof Choose choose && choose.size() <= 2) {
            Expr otherwise = choose.size() == 2 ? of(choose.getAction(1)) : new Expr.Infix(",", List.of());
            return new Expr.Conditional(of(choose.getCondition(0)), of(choose.getAction(0)), otherwise);
        } else if (e instanceof Assignation binding) {
            return binding(binding);
        } else if (e instanceof VariableReference reference) {
            return new Expr.Variable(requireNonNull(variables.get(reference.getBinding())));
        } else if (e instanceof FunctionCall call) {
            return call(call);
        } else if (e instanceof Atomizer || e instanceof FirstItemExpression) {
            return new Expr.Call(e instanceof Atomizer ? "data" : "head", operands(e));
        } else if (e instanceof TailExpression tail) {
            return new Expr.Call(
                    "subsequence",
                    List.of(of(tail.getBaseExpression()), new Expr.Constant("" + tail.getStart(), null)));
        } else if (e instanceof CastingExpression cast) {
            String type =
                    "xs:" + cast.getTargetType().getStructuredQName().getLocalPart() + (cast.allowsEmpty() ? "?" : "");
            return new Expr.Postfix(
                    of(cast.getBaseExpression()),
                    (e instanceof CastableExpression ? "castable as " : "cast as ") + type);
        } else if (e instanceof InstanceOfExpression test) {
            String type =
                    test.getRequiredItemType() + Cardinality.getOccurrenceIndicator(test.getRequiredCardinality());
            return new Expr.Postfix(of(test.getBaseExpression()), "instance of " + type);
        }
        throw unsupported(
                e instanceof RangeExpression ? "a range with 'to'" : "a map, an array, a function item or 'treat as'");
    }

    /** The operands of a run of one operator, which Saxon nests to the left and so as deeply as the run is long. */
    private List<Expr> chain(BinaryExpression top) {
        boolean runs = !(top instanceof ComparisonExpression || top instanceof IdentityComparison);
        Deque<Expression> parts = new ArrayDeque<>();
        BinaryExpression link = top;
        while (true) {
            parts.push(link.getRhsExpression());
            Expression left = link.getLhsExpression();
            left = left instanceof HomogeneityChecker checker ? checker.getBaseExpression() : left;
            if (!runs
                    || !left.getClass().equals(top.getClass())
                    || ((BinaryExpression) left).getOperator() != top.getOperator()) {
                parts.push(left);
                break;
            }
            link = (BinaryExpression) left;
        }
        // Saxon's time to compile grows much faster than a run of predicates does.
        if ((top instanceof SlashExpression && parts.size() > limits.eventDepth() + limits.filterDepth())
                || (top instanceof FilterExpression && parts.size() - 1 > limits.filterDepth())) {
            throw limits.filterTooDeep();
        }
        return parts.stream().map(this::of).toList();
    }

    private List<Expr> operands(Expression e) {
        List<Expr> operands = new ArrayList<>();
        e.operands().forEach(operand -> operands.add(of(operand.getChildExpression())));
        return operands;
    }

    private static Expr literal(GroundedValue value) {
        if (value.getLength() != 1) {
            return new Expr.Infix(
                    ",",
                    IntStream.range(0, value.getLength())
                            .mapToObj(i -> literal(value.itemAt(i)))
                            .toList());
        }
        if (!(value.head() instanceof AtomicValue atom)) {
            throw unsupported("a map, an array or a function item");
        }
        String text = atom.getStringValue();
        String type = atom.getPrimitiveType().getStructuredQName().getLocalPart();
        if (atom instanceof BooleanValue) {
            return new Expr.Call(text, List.of());
        }
        if (type.equals("string")) {
            return new Expr.Quoted(text);
        }
        String xpath = type.equals("integer") ? text : "xs:" + type + "(" + Escapes.singleQuoted(text) + ")";
        return new Expr.Constant(
                xpath, atom instanceof NumericValue number && !type.equals("float") ? number.getDoubleValue() : null);
    }

    private static Expr step(AxisExpression step) {
        String axis = AxisInfo.axisName[step.getAxis()];
        String test = step.getNodeTest() == null ? "node()" : step.getNodeTest().toString();
        Matcher name = NAME_TEST.matcher(test);
        if (axis.equals("namespace")) {
            throw unsupported("the namespace axis");
        } else if (name.matches()) {
            String namespace = Objects.requireNonNullElse(name.group(1), "*");
            boolean declared = namespace.startsWith(SaxonParser.PREFIX_NAMESPACE);
            String prefix = declared
                    ? namespace.substring(SaxonParser.PREFIX_NAMESPACE.length())
                    : namespace.isEmpty() ? "" : "*";
            return new Expr.Written(axis, prefix, name.group(3));
        }
        boolean anyName = test.equals("*")
                || test.endsWith("*)")
                || test.equals(axis.equals("attribute") ? "attribute()" : "element()");
        return new Expr.Unnamed(axis, anyName ? "*" : test);
    }

    private Expr binding(Assignation binding) {
        String keyword = binding instanceof QuantifiedExpression quantified
                ? quantified.getOperator().name().toLowerCase(Locale.ROOT)
                : binding instanceof LetExpression ? "let" : "for";
        String name = "v" + variables.size();
        variables.put(binding, name);
        return new Expr.Binding(keyword, name, of(binding.getSequence()), of(binding.getAction()));
    }

    private Expr call(FunctionCall call) {
        StructuredQName qualified = call.getFunctionName();
        NamespaceUri namespace = qualified == null ? NamespaceUri.NULL : qualified.getNamespaceUri();
        if (qualified != null
                && namespace.equals(PlaceFunction.NAMESPACE)
                && PlaceCalls.ARITIES.containsKey("ob:" + qualified.getLocalPart())) {
            return new Expr.Call("ob:" + qualified.getLocalPart(), operands(call));
        }
        String name = qualified == null
                ? ""
                : (namespace.equals(NamespaceUri.MATH) ? "math:" : "") + qualified.getLocalPart();
        if (!(namespace.equals(NamespaceUri.FN) || namespace.equals(NamespaceUri.MATH))
                || !Engine.FUNCTIONS.contains(name)) {
            throw unsupported("the function " + name + "()");
        }
        List<Expr> arguments = operands(call);
        // The parser puts reverse() around a step on a reverse axis, and will again when the filter is compiled.
        return name.equals("reverse") && isReverseStep(call.getArg(0))
                ? new Expr.Infix(",", arguments)
                : new Expr.Call(name, arguments);
    }

    private static boolean isReverseStep(Expression e) {
        Expression base = e;
        while (base instanceof FilterExpression filter) {
            base = filter.getLhsExpression();
        }
        return base instanceof AxisExpression axis && !AxisInfo.isForwards[axis.getAxis()];
    }

    private static String symbol(OperatorSymbol operator) {
        return switch (operator) {
            case AND, OR, DIV, IDIV, MOD, IS, INTERSECT, EXCEPT ->
                operator.name().toLowerCase(Locale.ROOT);
            case FEQ, FNE, FLT, FLE, FGT, FGE -> operator.name().substring(1).toLowerCase(Locale.ROOT);
            case PLUS -> "+";
            case MINUS, NEGATE -> "-";
            case TIMES -> "*";
            case EQUALS -> "=";
            case NE -> "!=";
            case LT -> "<";
            case LE -> "<=";
            case GT -> ">";
            case GE -> ">=";
            case PRECEDES -> "<<";
            case FOLLOWS -> ">>";
            case UNION -> "|";
            default ->
                throw unsupported(
                        operator == OperatorSymbol.TO ? "a range with 'to'" : "a lookup in a map or an array");
        };
    }

    private static RefusedException unsupported(String what) {
        return new RefusedException(Code.BAD_FILTER, "XPath in Ontobus cannot use " + what);
    }
}
