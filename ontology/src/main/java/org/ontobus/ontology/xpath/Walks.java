package org.ontobus.ontology.xpath;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;

/** Compiles {@link Walk}s. Each method gives null for an expression that is not of its kind. */
final class Walks {
    private static final Datatype DOUBLE = Datatype.of(Names.XSD_TYPES + "double");
    private static final Expr PARENT = new Expr.Unnamed("parent", "node()");
    private static final Expr FIRST = new Expr.Constant("1", 1.0);
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    /** Two longer lists are left to Saxon, whose work is paid from a budget. */
    private static final int MOST_COMPARED = 32;

    private final DoubleFunction<String> numbers;

    /** NaN where Saxon must be asked. */
    private interface Arithmetic {
        double at(Located at);
    }

    Walks(DoubleFunction<String> numbers) {
        this.numbers = numbers;
    }

    @Nullable
    Walk values(Expr expr) {
        Arithmetic sum = expr instanceof Expr.Infix ? arithmetic(expr) : null;
        if (sum == null) {
            return texts(expr);
        }
        return at -> {
            double value = sum.at(at);
            return Double.isNaN(value) ? null : List.of(at.computed(DOUBLE, numbers.apply(value), 0));
        };
    }

    Walk.@Nullable Test test(Expr expr) {
        if (expr instanceof Expr.Infix infix
                && (infix.operator().equals("=") || infix.operator().equals("!="))) {
            List<Walk> sides = all(infix.operands(), this::texts);
            return sides == null
                    ? null
                    : at -> compare(
                            sides.get(0).from(at),
                            sides.get(1).from(at),
                            infix.operator().equals("="));
        }
        Walk nodes = nodes(expr);
        return nodes == null
                ? null
                : at -> {
                    List<Located> found = nodes.from(at);
                    return found == null ? null : !found.isEmpty();
                };
    }

    /** Nodes and strings, which all compare as text. */
    private @Nullable Walk texts(Expr expr) {
        if (expr instanceof Expr.Quoted quoted) {
            return isTrimmed(quoted.value()) ? at -> List.of(at.computed(Datatype.UNTYPED, quoted.value(), 0)) : null;
        } else if (expr instanceof Expr.Call call && call.function().equals("concat")) {
            return joined(call.arguments());
        } else if (expr instanceof Expr.Infix list && list.operator().equals(",")) {
            List<Walk> items = all(list.operands(), this::texts);
            return items == null ? null : at -> sequence(items, at);
        } else if (expr instanceof Expr.Filtered filtered
                && filtered.predicates().equals(List.of(FIRST))) {
            return first(texts(filtered.base()));
        } else if (expr instanceof Expr.Call call && call.function().equals("head")) {
            return first(texts(call.arguments().get(0)));
        }
        return nodes(expr);
    }

    private @Nullable Walk nodes(Expr expr) {
        if (expr instanceof Expr.ContextItem) {
            return List::of;
        } else if (expr.equals(PARENT)) {
            return at -> at.parent() == null ? null : List.of(at.parent());
        } else if (expr instanceof Expr.Named step) {
            boolean attribute = step.axis().equals("attribute");
            boolean plain = (attribute || step.axis().equals("child"))
                    && !step.anywhere()
                    && step.types().isEmpty()
                    && step.names().size() == 1;
            return plain ? at -> step(at, step.names().get(0), attribute) : null;
        } else if (expr instanceof Expr.Path path) {
            // After a step down, a step up could reach one node twice.
            boolean upFirst = path.steps().stream().dropWhile(PARENT::equals).allMatch(Expr.Named.class::isInstance);
            List<Walk> steps = upFirst ? all(path.steps(), this::nodes) : null;
            return steps == null ? null : at -> along(steps, at);
        }
        return null;
    }

    private @Nullable Walk joined(List<Expr> arguments) {
        List<Function<Located, @Nullable String>> parts = new ArrayList<>();
        for (Expr argument : arguments) {
            Walk nodes = nodes(argument);
            if (argument instanceof Expr.Quoted quoted) {
                parts.add(at -> quoted.value());
            } else if (nodes != null) {
                parts.add(at -> only(nodes.from(at)));
            } else {
                return null;
            }
        }
        return at -> {
            StringBuilder text = new StringBuilder();
            for (Function<Located, @Nullable String> part : parts) {
                String value = part.apply(at);
                if (value == null) {
                    return null;
                }
                text.append(value);
            }
            String whole = text.toString();
            return isTrimmed(whole) ? List.of(at.computed(Datatype.UNTYPED, whole, 0)) : null;
        };
    }

    /** It must start with a node's value, which makes it all doubles; constants alone would be decimals. */
    private @Nullable Arithmetic arithmetic(Expr expr) {
        Walk nodes = nodes(expr);
        if (nodes != null) {
            return at -> {
                String text = only(nodes.from(at));
                return text != null && PLAIN_NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
            };
        }
        DoubleBinaryOperator operator = !(expr instanceof Expr.Infix infix)
                ? null
                : switch (infix.operator()) {
                    case "+" -> Double::sum;
                    case "-" -> (a, b) -> a - b;
                    case "*" -> (a, b) -> a * b;
                    case "div" -> (a, b) -> a / b;
                    default -> null;
                };
        if (operator == null) {
            return null;
        }
        List<Expr> operands = ((Expr.Infix) expr).operands();
        Arithmetic result = arithmetic(operands.get(0));
        for (Expr operand : operands.subList(1, operands.size())) {
            Arithmetic left = result;
            Arithmetic right = operand instanceof Expr.Constant constant && constant.value() instanceof Double value
                    ? at -> value
                    : arithmetic(operand);
            result = left == null || right == null ? null : at -> operator.applyAsDouble(left.at(at), right.at(at));
        }
        return result;
    }

    private static List<Located> step(Located at, String name, boolean attribute) {
        List<Located> own = at.children(name, attribute);
        return own.isEmpty() ? at.children(name, !attribute) : own;
    }

    private static @Nullable List<Located> along(List<Walk> steps, Located start) {
        List<Located> here = List.of(start);
        for (Walk step : steps) {
            List<Located> next = new ArrayList<>();
            for (Located at : here) {
                List<Located> found = step.from(at);
                if (found == null) {
                    return null;
                }
                next.addAll(found);
            }
            here = next;
        }
        return here;
    }

    private static @Nullable List<Located> sequence(List<Walk> items, Located at) {
        List<Located> all = new ArrayList<>();
        for (Walk item : items) {
            List<Located> found = item.from(at);
            if (found == null) {
                return null;
            }
            all.addAll(found);
        }
        return all;
    }

    private static @Nullable Walk first(@Nullable Walk walk) {
        return walk == null
                ? null
                : at -> {
                    List<Located> found = walk.from(at);
                    return found == null || found.size() <= 1 ? found : found.subList(0, 1);
                };
    }

    private static @Nullable Boolean compare(
            @Nullable List<Located> left, @Nullable List<Located> right, boolean equal) {
        if (left == null || right == null || Math.min(left.size(), right.size()) > MOST_COMPARED) {
            return null;
        }
        for (Located one : left) {
            for (Located other : right) {
                if (one.field().stringValue().equals(other.field().stringValue()) == equal) {
                    return true;
                }
            }
        }
        return false;
    }

    private static @Nullable String only(@Nullable List<Located> found) {
        return found == null || found.size() > 1
                ? null
                : found.isEmpty() ? "" : found.get(0).field().stringValue();
    }

    /** A computed value is trimmed, which a comparison would notice. */
    private static boolean isTrimmed(String text) {
        return Text.trim(text).length() == text.length();
    }

    private static @Nullable List<Walk> all(List<Expr> exprs, Function<Expr, @Nullable Walk> compile) {
        List<Walk> walks = new ArrayList<>();
        for (Expr expr : exprs) {
            Walk walk = compile.apply(expr);
            if (walk == null) {
                return null;
            }
            walks.add(walk);
        }
        return walks;
    }
}
