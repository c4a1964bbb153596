package org.ontobus.ontology.xpath;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Follows a filter through the schemas, and makes explicit all that filters add to XPath. */
public final class Resolver {
    private static final Expr ANY_DEPTH = new Expr.Unnamed("descendant-or-self", "node()");
    private static final Set<String> COMPARISONS =
            Set.of("=", "!=", "<", "<=", ">", ">=", "eq", "ne", "lt", "le", "gt", "ge");

    private final Reach reach;
    private final Resolution resolution;
    private final boolean strict;
    private final NameLookup lookup;
    private final Map<String, Supplier<Place>> variables = new HashMap<>();

    /** An expression, and where its nodes are. Few places are ever asked for, and some are costly. */
    record Placed(Expr expr, Supplier<Place> place) {}

    public Resolver(Reach reach, Resolution resolution) {
        this(reach, resolution, false);
    }

    /** {@code strict} is for mappings, in which a mistyped name must never pass for a string or for wildcard content. */
    Resolver(Reach reach, Resolution resolution, boolean strict) {
        this.reach = reach;
        this.resolution = resolution;
        this.strict = strict;
        this.lookup = new NameLookup(reach, strict);
    }

    public Expr resolve(Expr filter) {
        return resolve(filter, Place.DOCUMENT).expr;
    }

    Placed resolve(Expr expr, Place at) {
        if (expr instanceof Expr.Document) {
            return new Placed(expr, () -> Place.DOCUMENT);
        } else if (expr instanceof Expr.ContextItem) {
            return new Placed(expr, () -> at);
        } else if (expr instanceof Expr.Variable variable) {
            return new Placed(expr, requireNonNull(variables.get(variable.name())));
        } else if (expr instanceof Expr.Unnamed step) {
            return new Placed(expr, () -> along(step.axis(), at));
        } else if (expr instanceof Expr.Written || expr instanceof Expr.Filtered) {
            return step(expr, at, false);
        } else if (expr instanceof Expr.Path path) {
            return path(path.steps(), at);
        } else if (expr instanceof Expr.Infix infix) {
            return COMPARISONS.contains(infix.operator()) ? computed(comparison(infix, at)) : infix(infix, at);
        } else if (expr instanceof Expr.Binding binding) {
            Placed source = resolve(binding.source(), at);
            Place bound = source.place.get();
            variables.put(binding.variable(), () -> bound);
            Placed body = resolve(binding.body(), at);
            return new Placed(
                    new Expr.Binding(binding.keyword(), binding.variable(), source.expr, body.expr), body.place);
        } else if (expr instanceof Expr.Conditional choice) {
            List<Expr> parts = each(List.of(choice.test(), choice.then(), choice.otherwise()), at);
            return computed(new Expr.Conditional(parts.get(0), parts.get(1), parts.get(2)));
        } else if (expr instanceof Expr.Call call) {
            return computed(PlaceCalls.resolve(
                    new Expr.Call(call.function(), each(call.arguments(), at)), reach.ontology.boundaries()));
        } else if (expr instanceof Expr.Postfix postfix) {
            return computed(new Expr.Postfix(resolve(postfix.operand(), at).expr, postfix.suffix()));
        }
        return computed(expr);
    }

    private List<Expr> each(List<Expr> exprs, Place at) {
        return exprs.stream().map(expr -> resolve(expr, at).expr).toList();
    }

    /** What a function returns could be any node. */
    private Placed computed(Expr expr) {
        return new Placed(expr, () -> Place.anywhere("(...)", reach));
    }

    private Placed path(List<Expr> steps, Place start) {
        List<Expr> resolved = new ArrayList<>();
        Supplier<Place> at = () -> start;
        for (int i = 0; i < steps.size(); i++) {
            boolean anywhere =
                    steps.get(i).equals(ANY_DEPTH) && i + 1 < steps.size() && goesDownByName(steps.get(i + 1));
            Placed step =
                    anywhere ? step(steps.get(++i), at.get().orBelow(reach), true) : resolve(steps.get(i), at.get());
            resolved.add(step.expr);
            at = step.place;
        }
        return new Placed(new Expr.Path(resolved), at);
    }

    private static boolean goesDownByName(Expr step) {
        Expr base = step instanceof Expr.Filtered filtered ? filtered.base() : step;
        return base instanceof Expr.Written written
                && Set.of("child", "attribute").contains(written.axis());
    }

    private Placed step(Expr step, Place at, boolean anywhere) {
        if (step instanceof Expr.Filtered filtered) {
            Placed base = step(filtered.base(), at, anywhere);
            Place place = base.place.get();
            return new Placed(new Expr.Filtered(base.expr, each(filtered.predicates(), place)), () -> place);
        }
        return step instanceof Expr.Written written ? named(written, at, anywhere) : resolve(step, at);
    }

    private Placed named(Expr.Written step, Place at, boolean anywhere) {
        Place parent = switch (step.axis()) {
            case "child", "attribute" -> at;
            case "descendant" -> at.orBelow(reach);
            default -> Place.anywhere(at.path() + "/" + step.axis() + "::", reach);
        };
        String path = parent.path() + "/" + (step.prefix().isEmpty() ? "" : step.prefix() + ":") + step.name();
        List<String> entries = resolution.decide(
                step.axis().equals("attribute") ? path + "@" : path, () -> lookup.meanings(step, parent));

        List<Property> properties = Resolution.iris(entries, Resolution.PROPERTY)
                .map(reach.ontology::property)
                .toList();
        Set<EventType> types = Resolution.iris(entries, Resolution.TYPE)
                .map(reach.ontology::typeWithIri)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        boolean asWritten = entries.contains(Resolution.AS_WRITTEN);
        List<String> names = Stream.concat(
                        properties.stream().map(Property::name), asWritten ? Stream.of(step.name()) : Stream.empty())
                .distinct()
                .toList();

        Set<Shape> shapes = new LinkedHashSet<>(types.isEmpty() ? Set.of() : reach.roots(types));
        parent.members()
                .filter(member -> properties.contains(member.property()))
                .forEach(member -> shapes.add(member.shape()));
        boolean wild = asWritten && shapes.isEmpty();
        if (shapes.isEmpty()) {
            shapes.add(Shape.UNKNOWN);
        }
        Place place = new Place(path, shapes, false, entries.contains(Resolution.TIME), wild, parent);
        return new Placed(new Expr.Named(step.axis(), anywhere, names, types), () -> place);
    }

    private Place along(String axis, Place at) {
        Place parent = at.parent();
        return switch (axis) {
            case "self" -> at;
            case "child", "attribute" -> at.anyChild(reach);
            case "descendant", "descendant-or-self" -> at.orBelow(reach);
            default ->
                axis.equals("parent") && parent != null
                        ? parent
                        : Place.anywhere(at.path() + "/" + axis + "::*", reach);
        };
    }

    private Placed infix(Expr.Infix infix, Place at) {
        if (infix.operator().equals("!")) {
            Placed left = resolve(infix.operands().get(0), at);
            Placed right = resolve(infix.operands().get(1), left.place.get());
            return new Placed(new Expr.Infix("!", List.of(left.expr, right.expr)), right.place);
        }
        List<Placed> operands =
                infix.operands().stream().map(operand -> resolve(operand, at)).toList();
        Expr expr = new Expr.Infix(
                infix.operator(), operands.stream().map(Placed::expr).toList());
        if (operands.isEmpty() || !Set.of(",", "|", "intersect", "except").contains(infix.operator())) {
            return computed(expr);
        }
        return new Placed(
                expr,
                () -> operands.stream()
                        .map(operand -> operand.place.get())
                        .reduce(Place::or)
                        .orElseThrow());
    }

    private Expr comparison(Expr.Infix infix, Place at) {
        Placed left = resolve(infix.operands().get(0), at);
        Expr written = infix.operands().get(1);
        if (!strict && (infix.operator().equals("=") || infix.operator().equals("!="))) {
            written = mapItems(
                    written, item -> isBareWord(item, left, at) ? new Expr.Quoted(((Expr.Written) item).name()) : item);
        }
        Placed right = resolve(written, at);
        List<Expr> operands = List.of(left.expr, right.expr);
        if (isQuotedDateTime(right.expr) && left.place.get().time()) {
            operands = List.of(new Expr.Instants(left.expr), mapItems(right.expr, Resolver::instant));
        } else if (isQuotedDateTime(left.expr) && right.place.get().time()) {
            operands = List.of(mapItems(left.expr, Resolver::instant), new Expr.Instants(right.expr));
        }
        return new Expr.Infix(infix.operator(), operands);
    }

    private boolean isBareWord(Expr item, Placed left, Place at) {
        if (!(item instanceof Expr.Written word)
                || !word.axis().equals("child")
                || !word.prefix().isEmpty()) {
            return false;
        }
        Place compared = left.place.get();
        Supplier<List<String>> byOntology =
                () -> at.wild() || compared.wild() || !lookup.declared(word, at).isEmpty()
                        ? List.of()
                        : List.of(Resolution.AS_WRITTEN);
        return !resolution
                .decide(at.path() + "[" + compared.path() + "=" + word.name() + "]", byOntology)
                .isEmpty();
    }

    private static boolean isQuotedDateTime(Expr expr) {
        return !expr.items().isEmpty()
                && expr.items().stream()
                        .allMatch(item -> item instanceof Expr.Quoted quoted
                                && quoted.value().contains("T")
                                && Times.parse(quoted.value()) != null);
    }

    private static Expr instant(Expr quoted) {
        String text = ((Expr.Quoted) quoted).value();
        return new Expr.Constant("xs:dateTime('" + text + "')", Times.parse(text));
    }

    private static Expr mapItems(Expr expr, UnaryOperator<Expr> change) {
        return expr instanceof Expr.Infix list && list.operator().equals(",")
                ? new Expr.Infix(",", list.operands().stream().map(change).toList())
                : change.apply(expr);
    }
}
