package org.ontobus.ontology.xpath;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.places.Notation;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;

/** The functions on places. Their constants are read when the expression is resolved, so a wrong one is refused then. */
public final class PlaceCalls {
    public static final String INTERSECTS = "ob:intersects";
    public static final String WITHIN = "ob:within";
    public static final String DISTANCE = "ob:distance";
    public static final String UNPLACED = "ob:unplaced";
    public static final String POINT = "ob:point";
    public static final String CIRCLE = "ob:circle";

    /** Those that may be written, with how many arguments each takes. */
    public static final Map<String, Integer> ARITIES =
            Map.of(INTERSECTS, 2, WITHIN, 2, DISTANCE, 2, UNPLACED, 1, POINT, 2, CIRCLE, 3);

    /** Put around an argument that has no predicate: if that gives nothing, the event lacks a place, and was not passed over. */
    public static final String REQUIRED = "ob:required";

    /** Put around the text of a constant, so that it is read only once. */
    public static final String CONSTANT = "ob:constant";

    private PlaceCalls() {}

    /** Any other call is left as it is. */
    static Expr resolve(Expr.Call call, Boundaries boundaries) {
        String function = call.function();
        Integer arity = ARITIES.get(function);
        if (arity == null) {
            return call;
        }
        if (arity != call.arguments().size()) {
            throw new RefusedException(
                    Problem.of(
                                    Code.BAD_FILTER,
                                    function + "() takes " + arity + " argument" + (arity == 1 ? "" : "s")
                                            + ", but is given "
                                            + call.arguments().size())
                            .withAllowed(
                                    "calls such as ob:intersects(area, 'LAT,LON RADIUS_KM') and ob:distance(area, ob:point(LAT, LON))"));
        }
        if (function.equals(POINT) || function.equals(CIRCLE)) {
            List<String> numbers = call.arguments().stream()
                    .map(PlaceCalls::number)
                    .filter(Objects::nonNull)
                    .toList();
            return numbers.size() == call.arguments().size() ? new Expr.Quoted(text(numbers)) : call;
        }
        return new Expr.Call(
                function,
                call.arguments().stream()
                        .map(argument -> argument(function, argument, boundaries))
                        .toList());
    }

    /** What {@code ob:point} and {@code ob:circle} give: CAP's notation. */
    public static String text(List<String> numbers) {
        return numbers.get(0) + "," + numbers.get(1) + (numbers.size() > 2 ? " " + numbers.get(2) : "");
    }

    private static Expr argument(String function, Expr argument, Boundaries boundaries) {
        List<Expr> items = argument.items().stream()
                .map(item -> item(function, item, boundaries))
                .toList();
        Expr read = items.size() == 1 ? items.get(0) : new Expr.Infix(",", items);
        return isPlain(read) ? new Expr.Call(REQUIRED, List.of(read)) : read;
    }

    private static Expr item(String function, Expr item, Boundaries boundaries) {
        if (item instanceof Expr.Quoted quoted) {
            try {
                return new Expr.Constant(
                        CONSTANT + "(" + Escapes.singleQuoted(quoted.value()) + ")",
                        Notation.read(quoted.value(), boundaries));
            } catch (BadPlace e) {
                throw refusal(function + "() is given no place: " + e.reason(), quoted.value());
            }
        }
        String number = number(item);
        if (number != null) {
            throw refusal(
                    function + "() is given a number for a place; write it in quotes, or as ob:point(LAT, LON)",
                    number);
        }
        return item;
    }

    private static RefusedException refusal(String message, String found) {
        return new RefusedException(
                Problem.of(Code.BAD_FILTER, message).withFound(found).withAllowed(Notation.FORMS));
    }

    private static boolean isPlain(Expr expr) {
        if (expr instanceof Expr.Path path) {
            return path.steps().stream().allMatch(PlaceCalls::isPlain);
        }
        if (expr instanceof Expr.Infix infix) {
            return Set.of(",", "|").contains(infix.operator())
                    && !infix.operands().isEmpty()
                    && infix.operands().stream().allMatch(PlaceCalls::isPlain);
        }
        if (expr instanceof Expr.Call call) {
            return (call.function().equals(POINT) || call.function().equals(CIRCLE))
                    && call.arguments().stream().allMatch(argument -> isPlain(argument) || number(argument) != null);
        }
        return expr instanceof Expr.Named
                || expr instanceof Expr.Unnamed
                || expr instanceof Expr.ContextItem
                || expr instanceof Expr.Document;
    }

    /** The text of a constant that stands for a number, or null. */
    private static @Nullable String number(Expr expr) {
        if (expr instanceof Expr.Constant constant && constant.value() instanceof Double number) {
            return number.toString();
        }
        return expr instanceof Expr.Quoted quoted ? quoted.value() : null;
    }
}
