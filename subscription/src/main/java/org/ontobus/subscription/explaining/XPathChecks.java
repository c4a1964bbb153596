package org.ontobus.subscription.explaining;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.saxon.Query;
import org.ontobus.ontology.saxon.SaxonParser;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.Located;
import org.ontobus.ontology.xpath.PlaceCalls;
import org.ontobus.ontology.xpath.Reach;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.ontology.xpath.Resolver;
import org.ontobus.ontology.xpath.XPathFailure;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.subscription.places.PlacePlanner;
import org.ontobus.subscription.planning.Planner;
import org.ontobus.subscription.planning.SaxonCondition;

/**
 * Takes an XPath filter apart: at {@code and}, {@code or} and {@code not}, into the predicates of its paths, node by node,
 * and into {@code some} and {@code every}. Each part is planned and evaluated as a filter of its own would be.
 */
final class XPathChecks {
    private static final Set<String> COMPARISONS =
            Set.of("=", "!=", "<", "<=", ">", ">=", "eq", "ne", "lt", "le", "gt", "ge");
    private static final Set<String> TRUTH_FUNCTIONS = Set.of(
            "not",
            "boolean",
            "exists",
            "empty",
            "contains",
            "starts-with",
            "ends-with",
            "matches",
            "true",
            "false",
            PlaceCalls.INTERSECTS,
            PlaceCalls.WITHIN,
            PlaceCalls.UNPLACED);

    private final EventType type;
    private final PlacePlanner places;
    private final String text;
    private final Expr whole;
    private final XPathWording wording;
    private final Map<Expr, Query> queries = new HashMap<>();

    XPathChecks(TypeSystem types, Filter filter, String text) {
        Expr written = SaxonParser.parse(text, types.typeNames().prefixes(), Limits.WIDEST);
        this.type = filter.type();
        this.places = new PlacePlanner(types.boundaries());
        this.text = text;
        this.whole = new Resolver(new Reach(types, type), new Resolution(filter.resolution())).resolve(written);
        this.wording = new XPathWording(text, written, whole);
    }

    /** Adds the parts to what the whole filter has come to. */
    Check explain(Check tried, Scene scene) {
        Check named = new Check(text.strip().replaceAll("\\s*\\R\\s*", " "), tried.outcome(), tried.met(), List.of());
        return new Trial(scene).detail(named, whole, new Context(scene.root, true, Map.of()));
    }

    private static boolean isPath(Expr expr) {
        return expr instanceof Expr.Path
                || expr instanceof Expr.Filtered
                || expr instanceof Expr.Named
                || expr instanceof Expr.Unnamed;
    }

    private static boolean isConstant(Expr expr) {
        return expr instanceof Expr.Quoted
                || expr instanceof Expr.Constant
                || ((expr instanceof Expr.Infix || expr instanceof Expr.Call || expr instanceof Expr.Postfix)
                        && !XPathWording.operands(expr).isEmpty()
                        && XPathWording.operands(expr).stream().allMatch(XPathChecks::isConstant));
    }

    /** Whether it is known to give elements or attributes, which a predicate can be tried on one by one. */
    private static boolean givesNodes(Expr expr) {
        if (expr instanceof Expr.Path path) {
            return givesNodes(path.steps().get(path.steps().size() - 1));
        } else if (expr instanceof Expr.Filtered filtered) {
            return givesNodes(filtered.base());
        } else if (expr instanceof Expr.Infix union && union.operator().equals("|")) {
            return union.operands().stream().allMatch(XPathChecks::givesNodes);
        }
        return expr instanceof Expr.Named
                || expr instanceof Expr.ContextItem
                || expr instanceof Expr.Variable
                || (expr instanceof Expr.Unnamed step && step.test().equals("*"))
                || expr.equals(new Expr.Unnamed("parent", "node()"));
    }

    /** Whether a predicate means the same on a node alone as among its siblings, which a number does not. */
    private static boolean standsAlone(Expr predicate) {
        boolean truth = givesNodes(predicate)
                || (predicate instanceof Expr.Infix infix
                        && (COMPARISONS.contains(infix.operator()) || isJunction(infix)))
                || (predicate instanceof Expr.Call call && TRUTH_FUNCTIONS.contains(call.function()))
                || isQuantified(predicate);
        return truth && !asksPosition(predicate);
    }

    private static boolean asksPosition(Expr expr) {
        return expr instanceof Expr.Filtered filtered
                ? asksPosition(filtered.base())
                : (expr instanceof Expr.Call call && Set.of("position", "last").contains(call.function()))
                        || XPathWording.operands(expr).stream().anyMatch(XPathChecks::asksPosition);
    }

    private static boolean isJunction(Expr.Infix infix) {
        return Set.of("and", "or", "|").contains(infix.operator());
    }

    private static boolean isQuantified(Expr expr) {
        return expr instanceof Expr.Binding binding && Set.of("some", "every").contains(binding.keyword());
    }

    private static boolean hasPredicate(Expr expr) {
        return expr instanceof Expr.Filtered
                || (expr instanceof Expr.Path path && path.steps().stream().anyMatch(XPathChecks::hasPredicate));
    }

    private static Stream<Expr> conjuncts(Expr expr) {
        return expr instanceof Expr.Infix infix && infix.operator().equals("and")
                ? infix.operands().stream().flatMap(XPathChecks::conjuncts)
                : Stream.of(expr);
    }

    private Query query(Expr expr) {
        return queries.computeIfAbsent(expr, unused -> {
            try {
                return Query.compile(expr, Limits.WIDEST);
            } catch (RefusedException e) {
                throw new FilterFailure(e.problems().get(0).message());
            }
        });
    }

    /** The filter on one event. */
    private final class Trial {
        private final Scene scene;

        Trial(Scene scene) {
            this.scene = scene;
        }

        private Check explain(Expr expr, Context context) {
            return detail(tried(expr, context), expr, context);
        }

        private Check tried(Expr expr, Context context) {
            return scene.check(wording.of(expr), condition(expr, context), context.at());
        }

        private Check detail(Check tried, Expr expr, Context context) {
            List<String> met = new ArrayList<>(tried.met());
            List<Check> parts = List.of();
            if (expr instanceof Expr.Infix infix && isJunction(infix)) {
                parts = scene.each(infix.operands(), operand -> explain(operand, context), met);
            } else if (expr instanceof Expr.Call call
                    && Set.of("not", "boolean").contains(call.function())) {
                parts = scene.each(call.arguments(), argument -> explain(argument, context), met);
            } else if (expr instanceof Expr.Binding binding && isQuantified(expr) && givesNodes(binding.source())) {
                parts = quantified(binding, context, met);
            } else if (hasPredicate(expr)) {
                parts = new Route(context, met).along(expr instanceof Expr.Path path ? path.steps() : List.of(expr));
            } else if (!scene.isSpent()) {
                parts = leaf(expr, tried, context, met);
            }
            if (parts.size() == 1 && parts.get(0).text().equals(tried.text())) {
                met.addAll(parts.get(0).met());
                parts = parts.get(0).parts();
            }
            return new Check(
                    tried.text(), tried.outcome(), met.stream().distinct().toList(), parts);
        }

        /** Notes the values. Where a path with predicates gives none, those are the parts. */
        private List<Check> leaf(Expr expr, Check tried, Context context, List<String> met) {
            Condition planned = Planner.exact(expr, type, places, context.top());
            Findings findings = Findings.of(planned == null ? Condition.ALWAYS : planned, context.at(), scene);
            if (!findings.places().isEmpty()) {
                met.removeAll(findings.places());
                met.addAll(findings.places());
                return List.of();
            }
            List<Check> parts = new ArrayList<>();
            (isPath(expr)
                            ? Stream.of(expr)
                            : XPathWording.operands(expr).stream().flatMap(this::sources))
                    .takeWhile(unused -> !scene.isSpent())
                    .forEach(source -> {
                        List<Located> found = select(source, context);
                        if (found != null && found.isEmpty() && hasPredicate(source) && !tried.holds()) {
                            parts.add(explain(source, context));
                        } else if (found != null) {
                            met.addAll(
                                    found.isEmpty()
                                            ? List.of(absent(source, List.of(context)))
                                            : scene.values(wording.of(source), found, findings.witnesses()));
                        }
                    });
            return parts;
        }

        /** An operand, and then the paths from which it is computed. */
        private Stream<Expr> sources(Expr operand) {
            if (isConstant(operand)) {
                return Stream.empty();
            }
            Stream<Expr> inner = XPathWording.operands(operand).stream().flatMap(this::sources);
            if (operand instanceof Expr.Instants
                    || (operand instanceof Expr.Call call && call.function().equals(PlaceCalls.REQUIRED))) {
                return inner;
            }
            boolean sameContext = operand instanceof Expr.Call
                    || operand instanceof Expr.Postfix
                    || (operand instanceof Expr.Infix infix
                            && !isJunction(infix)
                            && !infix.operator().equals("!"));
            return sameContext ? Stream.concat(Stream.of(operand), inner) : Stream.of(operand);
        }

        private List<Check> quantified(Expr.Binding binding, Context context, List<String> met) {
            List<Located> items = select(binding.source(), context);
            if (items == null) {
                return List.of();
            } else if (items.isEmpty()) {
                met.add(absent(binding.source(), List.of(context)));
            }
            List<Context> bound = items.stream()
                    .map(item -> context.with(binding.variable(), item))
                    .toList();
            boolean decisive = binding.keyword().equals("some");
            List<Context> deciding = bound.stream()
                    .takeWhile(unused -> !scene.isSpent())
                    .filter(each -> tried(binding.body(), each).holds() == decisive)
                    .limit(Scene.MAX_SHOWN)
                    .toList();
            return scene.each(shown(deciding, bound, met), each -> explain(binding.body(), each), met);
        }

        /** All, if they are few; else first those that decide. */
        private List<Context> shown(List<Context> deciding, List<Context> all, List<String> met) {
            if (all.size() <= Scene.MAX_SHOWN) {
                return all;
            }
            met.add(Scene.MAX_SHOWN + " of " + all.size() + " are shown");
            return Stream.concat(deciding.stream(), all.stream())
                    .distinct()
                    .limit(Scene.MAX_SHOWN)
                    .toList();
        }

        private String absent(Expr expr, List<Context> from) {
            Context first = from.get(0);
            if (first.top()
                    && expr instanceof Expr.Named named
                    && !named.types().isEmpty()) {
                return "the event's type is " + scene.candidate.event().type().name();
            }
            boolean nested = first.at().parent() != null && from.size() == 1;
            return "there is no " + wording.of(expr) + (nested ? " in " + Scene.place(first.at()) : "");
        }

        private Condition condition(Expr expr, Context context) {
            Condition planned = Planner.exact(expr, type, places, context.top());
            return planned != null
                    ? planned
                    : places.around(text, (at, candidate) -> {
                        try {
                            return query(context.closed(expr)).holds(SaxonCondition.tree(candidate), context.at());
                        } catch (XPathFailure e) {
                            throw new FilterFailure(String.valueOf(e.getMessage()));
                        }
                    });
        }

        /** Null where it fails. */
        private @Nullable List<Located> select(Expr expr, Context context) {
            List<Located> found = new ArrayList<>();
            Condition selecting = places.around(text, (at, candidate) -> {
                found.clear();
                found.addAll(query(context.closed(expr)).select(SaxonCondition.tree(candidate), context.at()));
                return true;
            });
            return scene.look(() -> selecting.holds(context.at().field(), scene.candidate)) == null ? null : found;
        }

        /** The nodes that are left as a path is followed. */
        private final class Route {
            private final List<Check> checks = new ArrayList<>();
            private final List<String> met;
            private List<Context> here;

            Route(Context start, List<String> met) {
                this.here = List.of(start);
                this.met = met;
            }

            /** A check for each step that has predicates, and for one that leads nowhere. */
            List<Check> along(List<Expr> steps) {
                for (Expr step : steps) {
                    if (here.isEmpty() || scene.isSpent()) {
                        break;
                    } else if (step instanceof Expr.Document) {
                        here = List.of(new Context(scene.root, true, here.get(0).variables()));
                    } else if (givesNodes(step)) {
                        take(step);
                    } else {
                        break;
                    }
                }
                return checks;
            }

            private void take(Expr step) {
                List<Expr> predicates = step instanceof Expr.Filtered filtered ? filtered.predicates() : List.of();
                int alone = predicates.size();
                while (alone > 0 && standsAlone(predicates.get(alone - 1))) {
                    alone--;
                }
                Expr bare = step instanceof Expr.Filtered filtered ? filtered.base() : step;
                move(alone == 0 ? bare : new Expr.Filtered(bare, predicates.subList(0, alone)));
                if (!here.isEmpty() && alone < predicates.size()) {
                    sift(
                            step,
                            predicates.stream()
                                    .skip(alone)
                                    .flatMap(XPathChecks::conjuncts)
                                    .toList());
                }
            }

            private void move(Expr step) {
                Set<Context> next = new LinkedHashSet<>();
                for (Context from : here) {
                    List<Located> found = scene.isSpent() ? null : select(step, from);
                    if (found == null) {
                        here = List.of();
                        return;
                    }
                    found.forEach(node -> next.add(from.to(node)));
                }
                if (next.isEmpty()) {
                    checks.add(new Check(
                            (here.get(0).top() ? "/" : "") + wording.of(step),
                            Check.Outcome.FALSE,
                            List.of(absent(step, here)),
                            List.of()));
                }
                here = List.copyOf(next);
            }

            private void sift(Expr step, List<Expr> tests) {
                Expr all = tests.size() == 1 ? tests.get(0) : new Expr.Infix("and", tests);
                Map<Context, Check.Outcome> outcomes = new LinkedHashMap<>();
                for (Context node : here) {
                    if (scene.isSpent()) {
                        met.add(here.size() + " nodes at " + wording.of(step) + " are too much work to explain");
                        here = List.of();
                        return;
                    }
                    outcomes.put(node, tried(all, node).outcome());
                }
                List<Context> kept = here.stream()
                        .filter(node -> outcomes.get(node) == Check.Outcome.TRUE)
                        .toList();
                List<String> notes = new ArrayList<>();
                List<Check> parts = new ArrayList<>();
                for (Context node : shown(kept, here, notes)) {
                    List<Check> tried = scene.each(tests, test -> explain(test, node), notes);
                    parts.addAll(
                            here.size() == 1 || tests.size() == 1
                                    ? tried
                                    : List.of(new Check(
                                            Scene.place(node.at()),
                                            requireNonNull(outcomes.get(node)),
                                            List.of(),
                                            tried)));
                }
                if (here.size() == 1 && here.get(0).at().parent() == null) {
                    met.addAll(notes);
                    checks.addAll(parts);
                } else {
                    Check.Outcome outcome = kept.isEmpty() && outcomes.containsValue(Check.Outcome.ERROR)
                            ? Check.Outcome.ERROR
                            : Check.Outcome.of(!kept.isEmpty());
                    checks.add(new Check(wording.of(step), outcome, notes, parts));
                }
                here = kept;
            }
        }
    }
}
