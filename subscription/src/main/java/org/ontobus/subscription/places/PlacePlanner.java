package org.ontobus.subscription.places;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.PlaceCalls;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Spans;
import org.ontobus.subscription.conditions.Step;

/** Makes conditions of the tests between a path and a constant. Safe for any thread. */
public final class PlacePlanner {
    private static final int MAX_PATHS = 16;
    private static final int MAX_SHARED_SITES = 10_000;

    private final Boundaries boundaries;
    private final Map<Site, Site> sites = new ConcurrentHashMap<>();

    /** A test holds where some node that {@code steps} lead to meets the condition. */
    public record Planned(List<Expr> steps, Condition condition) {}

    /** How a test is made once its site is known. */
    private interface Maker {
        Condition at(Site site);
    }

    public PlacePlanner(Boundaries boundaries) {
        this.boundaries = boundaries;
    }

    /** The condition by which Saxon evaluates this text, with what any tests on places in it need. */
    public Condition around(String xpath, Condition engine) {
        return xpath.contains("ob:") ? new Doubting(engine, boundaries) : engine;
    }

    /**
     * Null unless the expression is such a test.
     *
     * @param top whether it starts at the document
     * @param steps gives the step that an expression is, or null
     */
    public @Nullable Planned plan(Expr expr, boolean top, Function<Expr, @Nullable Step> steps) {
        if (expr instanceof Expr.Infix infix && infix.operands().size() == 2) {
            return comparison(infix, top, steps);
        }
        if (!(expr instanceof Expr.Call call)) {
            return null;
        }
        return switch (call.function()) {
            case PlaceCalls.UNPLACED ->
                at(call.arguments().get(0), top, steps, site -> new Spans(new Doubts(site), 1, 1));
            case PlaceCalls.INTERSECTS ->
                test(call, PlaceTest.Relation.INTERSECTS, 0, UnaryOperator.identity(), top, steps);
            case PlaceCalls.WITHIN -> test(call, PlaceTest.Relation.WITHIN, 0, UnaryOperator.identity(), top, steps);
            default -> null;
        };
    }

    private @Nullable Planned comparison(Expr.Infix infix, boolean top, Function<Expr, @Nullable Step> steps) {
        boolean mirrored = infix.operands().get(0) instanceof Expr.Constant;
        Operator written = Operator.of(
                switch (infix.operator()) {
                    case "lt" -> "<";
                    case "le" -> "<=";
                    case "gt" -> ">";
                    case "ge" -> ">=";
                    default -> infix.operator();
                });
        if (written == null
                || !(infix.operands().get(mirrored ? 1 : 0) instanceof Expr.Call call
                        && call.function().equals(PlaceCalls.DISTANCE))
                || !(infix.operands().get(mirrored ? 0 : 1) instanceof Expr.Constant bound
                        && bound.value() instanceof Double km)
                || !Double.isFinite(km)
                || km < 0) {
            return null;
        }
        Operator operator = mirrored ? written.mirrored() : written;
        boolean near = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
        boolean far = operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
        double limit = operator == Operator.LESS || operator == Operator.GREATER_OR_EQUAL ? km : Math.nextUp(km);
        // That the nearest place is far says something of them all, so they must be found at one site.
        boolean oneSite = call.arguments().stream().anyMatch(PlacePlanner::isRequired);
        return limit > 0 && (near || (far && oneSite))
                ? test(
                        call,
                        PlaceTest.Relation.NEARER_THAN,
                        limit,
                        near ? UnaryOperator.identity() : Condition.Not::new,
                        top,
                        steps)
                : null;
    }

    private @Nullable Planned test(
            Expr.Call call,
            PlaceTest.Relation written,
            double km,
            UnaryOperator<Condition> finish,
            boolean top,
            Function<Expr, @Nullable Step> steps) {
        boolean mirrored = constants(call.arguments().get(1)).isEmpty();
        List<Region> constants = constants(call.arguments().get(mirrored ? 0 : 1));
        PlaceTest.Relation relation =
                mirrored && written == PlaceTest.Relation.WITHIN ? PlaceTest.Relation.COVERS : written;
        Maker maker = site -> finish.apply(Condition.any(constants.stream()
                .map(constant -> new PlaceTest(site, relation, constant, km).screened())
                .toList()));
        return constants.isEmpty() ? null : at(call.arguments().get(mirrored ? 1 : 0), top, steps, maker);
    }

    private @Nullable Planned at(Expr argument, boolean top, Function<Expr, @Nullable Step> steps, Maker maker) {
        if (!isRequired(argument)) {

            return new Planned(List.of(argument), maker.at(site(List.of(List.of()), false)));
        }
        Expr plain = ((Expr.Call) argument).arguments().get(0);
        if (plain instanceof Expr.Call point) {
            List<List<Step>> pair = point.arguments().stream()
                    .map(number -> paths(number, steps))
                    .filter(paths -> paths.size() == 1)
                    .map(paths -> paths.get(0))
                    .toList();
            return top || pair.size() != 2 || !point.function().equals(PlaceCalls.POINT)
                    ? null
                    : new Planned(List.of(), maker.at(site(pair, true)));
        }
        List<Expr> all = flattened(plain);
        int above = top ? stepsToRoot(all) : 0;
        List<List<Step>> paths = above < 0 ? List.of() : paths(new Expr.Path(all.subList(above, all.size())), steps);
        return paths.isEmpty() ? null : new Planned(all.subList(0, above), maker.at(site(paths, false)));
    }

    /** How many of these steps from the document only get to the event's root, or -1 if that is not plain. */
    private static int stepsToRoot(List<Expr> steps) {
        int count = 0;
        while (count < steps.size()
                && (steps.get(count) instanceof Expr.Document || steps.get(count) instanceof Expr.ContextItem)) {
            count++;
        }
        if (count == steps.size()) {
            return count;
        }
        if (steps.get(count) instanceof Expr.Named named && named.anywhere()) {
            return named.types().isEmpty() ? count : -1;
        }
        return steps.get(count) instanceof Expr.Named || steps.get(count) instanceof Expr.Unnamed ? count + 1 : -1;
    }

    private static List<Expr> flattened(Expr expr) {
        return expr instanceof Expr.Path path
                ? path.steps().stream()
                        .flatMap(step -> flattened(step).stream())
                        .toList()
                : List.of(expr);
    }

    /** The ways down that an expression takes; none if it does anything else. */
    private static List<List<Step>> paths(Expr expr, Function<Expr, @Nullable Step> steps) {
        if (expr instanceof Expr.Infix union
                && (union.operator().equals("|") || union.operator().equals(","))) {
            List<List<List<Step>>> each = union.operands().stream()
                    .map(operand -> paths(operand, steps))
                    .toList();
            return each.contains(List.of())
                    ? List.of()
                    : each.stream().flatMap(List::stream).toList();
        }
        if (expr instanceof Expr.Path path) {
            List<List<Step>> paths = List.of(List.of());
            for (Expr step : path.steps()) {
                List<List<Step>> ends = paths(step, steps);
                paths = paths.size() * ends.size() > MAX_PATHS
                        ? List.of()
                        : paths.stream()
                                .flatMap(start -> ends.stream()
                                        .map(end -> Stream.concat(start.stream(), end.stream())
                                                .toList()))
                                .toList();
            }
            return paths;
        }
        Step step = steps.apply(expr);
        return step != null
                ? List.of(List.of(step))
                : expr instanceof Expr.ContextItem ? List.of(List.of()) : List.of();
    }

    private static boolean isRequired(Expr argument) {
        return argument instanceof Expr.Call call && call.function().equals(PlaceCalls.REQUIRED);
    }

    /** Empty unless every item is one. */
    private static List<Region> constants(Expr argument) {
        List<Region> regions = new ArrayList<>();
        for (Expr item : argument.items()) {
            if (!(item instanceof Expr.Constant constant && constant.value() instanceof Region region)) {
                return List.of();
            }
            regions.add(region);
        }
        return regions;
    }

    private Site site(List<List<Step>> paths, boolean pair) {
        if (sites.size() > MAX_SHARED_SITES) {
            sites.clear();
        }
        return sites.computeIfAbsent(new Site(paths, pair, boundaries), site -> site);
    }
}
