package org.ontobus.ontology.saxon;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.Texts;
import org.ontobus.ontology.xpath.Expr;

/**
 * Rewrites an expression so that it pays for its work, since Saxon can be neither interrupted nor asked to count.
 *
 * <p>Nodes pay for themselves. Every other source of items goes through a {@link Meter}, and so does every large body of
 * a loop, which covers all work that is linear in what goes in and comes out. What can take longer pays its {@link
 * Tolls} first. Saxon cannot see through either, so it folds no more than one call of constants while it compiles.
 */
final class Metering {
    /** A body of up to so many steps is paid for by the item that it runs on. */
    private static final int SMALL_BODY = 16;

    private static final int LONGEST_NUMBER = 400;

    /** So many factors may be multiplied before the size of their product is looked at. */
    private static final int FACTORS = 4;

    private static final Set<String> ONE_SMALL_ITEM = words(
            "boolean not true false empty exists count position last string-length number contains starts-with ends-with");
    private static final Set<String> OF_CONTEXT_ITEM = words("string string-length normalize-space number data");
    private static final Set<String> GENERAL_COMPARISONS = words("= != < <= > >=");
    private static final Set<String> PRODUCTS = words("* div idiv mod");
    private static final Set<String> SUMS = words("+ - ,");

    /** How many times longer than its arguments a function's result can be, or what holding them all is worth. */
    private static final Map<String, Integer> GROWTH = Map.of(
            "concat",
            3,
            "string-join",
            3,
            "encode-for-uri",
            12,
            "escape-html-uri",
            12,
            "iri-to-uri",
            12,
            "normalize-unicode",
            18);

    /** Which argument is an integer, to which text is cast unasked. */
    private static final Map<String, Integer> INTEGERS = Map.of(
            "remove",
            1,
            "insert-before",
            1,
            "round",
            1,
            "round-half-to-even",
            1,
            "format-integer",
            0,
            "codepoints-to-string",
            0);

    private static final Pattern CHEAP_CAST = Pattern.compile("instance of .*|.* xs:(string|double|float|boolean)\\??");

    private static final Pattern NAMED_KIND = Pattern.compile("(element|attribute|instruction)\\([^*)]");

    private final Regexes literalRegexes;

    /** The steps of what has been rewritten so far in the innermost loop's body. */
    private long steps;

    private int variables;

    private Metering(Limits limits) {
        literalRegexes = new Regexes(Budget.ofCompiling(limits));
    }

    /** Throws a {@link RefusedException} for what is wrong or too costly whatever the event. */
    static Expr of(Expr expr, Limits limits) {
        Metering metering = new Metering(limits);
        return metering.bodies(List.of(expr)).get(0);
    }

    private Expr rewrite(Expr expr) {
        steps += expr instanceof Expr.Named ? 4 : 2;
        if (expr instanceof Expr.Quoted quoted) {
            steps += quoted.value().length() / Budget.CHARS_PER_STEP;
        } else if (expr instanceof Expr.Constant constant) {
            constant(constant);
        } else if (expr instanceof Expr.Unnamed step) {
            checkKind(step.test());
        } else if (expr instanceof Expr.ContextItem || expr instanceof Expr.Variable) {
            return meter(expr);
        } else if (expr instanceof Expr.Path path) {
            Expr start = path.steps().get(0);
            return new Expr.Path(after(
                    start instanceof Expr.ContextItem ? start : rewrite(start),
                    bodies(path.steps().subList(1, path.steps().size()))));
        } else if (expr instanceof Expr.Filtered filtered) {
            return new Expr.Filtered(rewrite(filtered.base()), bodies(filtered.predicates()));
        } else if (expr instanceof Expr.Infix infix) {
            return infix(infix.operator(), infix.operands());
        } else if (expr instanceof Expr.Postfix postfix) {
            checkKind(postfix.suffix());
            Expr operand = rewrite(postfix.operand());
            boolean cheap = CHEAP_CAST.matcher(postfix.suffix()).matches();
            if (postfix.suffix().contains("xs:language") && !cheap) {
                operand = Tolls.before(Tolls.LANGUAGE, List.of(data(operand)));
            }
            return meter(new Expr.Postfix(cheap ? operand : forCast(operand), postfix.suffix()));
        } else if (expr instanceof Expr.Call call) {
            return call(call.function(), call.arguments());
        } else if (expr instanceof Expr.Binding binding) {
            return new Expr.Binding(
                    binding.keyword(),
                    binding.variable(),
                    rewrite(binding.source()),
                    binding.keyword().equals("let")
                            ? rewrite(binding.body())
                            : bodies(List.of(binding.body())).get(0));
        } else if (expr instanceof Expr.Conditional choice) {
            return new Expr.Conditional(rewrite(choice.test()), rewrite(choice.then()), rewrite(choice.otherwise()));
        } else if (expr instanceof Expr.Instants instants) {
            return meter(new Expr.Instants(rewrite(instants.nodes())));
        }
        return expr;
    }

    /** Expressions that each run once for every item of the one before. */
    private List<Expr> bodies(List<Expr> chain) {
        long outside = steps;
        steps = 0;
        List<Expr> bodies = new ArrayList<>();
        for (Expr link : chain) {
            Expr body = rewrite(link);
            bodies.add(steps > SMALL_BODY ? Meter.around(body, steps, 0) : body);
            steps = steps > SMALL_BODY ? 0 : steps;
        }
        // A chain of maps nests, and each of its bodies may be small.
        steps += outside;
        return bodies;
    }

    /** Saxon would keep the name for ever. */
    private static void checkKind(String test) {
        if (NAMED_KIND.matcher(test).find()) {
            throw new RefusedException(
                    Code.BAD_FILTER, "XPath in Ontobus cannot use a name in this kind of test: write self::name");
        }
    }

    private void constant(Expr.Constant constant) {
        if (!(constant.value() instanceof Double)) {
            return;
        } else if (constant.xpath().length() > LONGEST_NUMBER) {
            throw new RefusedException(
                    Code.TOO_LARGE, "a number in XPath can have at most " + LONGEST_NUMBER + " digits");
        }
        steps += constant.xpath().length() < 40
                ? 0
                : (long) Texts.ofDigits(constant.xpath().length());
    }

    private Expr infix(String operator, List<Expr> written) {
        if (operator.equals("!")) {
            return meter(new Expr.Infix(
                    "!", after(rewrite(written.get(0)), bodies(written.subList(1, written.size())))));
        }
        List<Expr> operands = written.stream().map(this::rewrite).toList();
        if (GENERAL_COMPARISONS.contains(operator) && written.stream().noneMatch(Metering::isLiteral)) {
            return withVariables(
                    List.of(data(operands.get(1))),
                    right -> new Expr.Infix(
                            operator, List.of(Meter.pairs(data(operands.get(0)), right.get(0)), right.get(0))));
        } else if (PRODUCTS.contains(operator)) {
            Expr product = operands.get(0);
            for (int i = 1; i < operands.size(); i += FACTORS) {
                product = meter(new Expr.Infix(
                        operator, after(product, operands.subList(i, Math.min(i + FACTORS, operands.size())))));
            }
            return product;
        }
        Expr infix = new Expr.Infix(operator, operands);
        return SUMS.contains(operator) && operands.size() > 1 ? meter(infix) : infix;
    }

    private Expr call(String function, List<Expr> written) {
        Collations.check(function, written);
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument :
                written.isEmpty() && OF_CONTEXT_ITEM.contains(function) ? List.of(new Expr.ContextItem()) : written) {
            Expr rewritten = rewrite(argument);
            Integer growth = GROWTH.get(function);
            boolean integer = INTEGERS.getOrDefault(function, -1) == arguments.size();
            arguments.add(
                    growth != null
                            ? Meter.around(data(rewritten), 0, growth)
                            : integer ? forCast(rewritten) : rewritten);
        }
        Expr call;
        if (RegexFunction.standsFor(function, arguments.size())) {
            call = RegexFunction.call(function, written, arguments, literalRegexes);
        } else if (Tolls.isDue(function, arguments.size())) {
            call = withVariables(
                    function.equals("sort")
                            ? arguments
                            : arguments.stream().map(Metering::data).toList(),
                    values -> new Expr.Call(
                            function, after(Tolls.before(function, values), values.subList(1, values.size()))));
        } else {
            call = new Expr.Call(function, arguments);
        }
        return ONE_SMALL_ITEM.contains(function) ? call : meter(call);
    }

    /** Binds values that are needed twice, and must be computed once. */
    private Expr withVariables(List<Expr> values, Function<List<Expr>, Expr> use) {
        int first = variables;
        variables += values.size();
        steps += Budget.OBJECT;
        Expr body = use.apply(IntStream.range(0, values.size())
                .mapToObj(i -> isLiteral(values.get(i)) ? values.get(i) : new Expr.Variable("w" + (first + i)))
                .toList());
        for (int i = values.size() - 1; i >= 0; i--) {
            body = isLiteral(values.get(i)) ? body : new Expr.Binding("let", "w" + (first + i), values.get(i), body);
        }
        return body;
    }

    /** A short literal is left to Saxon, which then says at once if it cannot be cast. */
    private static Expr forCast(Expr operand) {
        boolean plain = operand instanceof Expr.Constant
                || (operand instanceof Expr.Quoted quoted && quoted.value().length() < 64);
        return plain ? operand : Tolls.before(Tolls.CAST, List.of(data(operand)));
    }

    private static Expr meter(Expr expr) {
        return Meter.around(expr, 0, 1);
    }

    private static Expr data(Expr expr) {
        return isLiteral(expr) ? expr : new Expr.Call("data", List.of(expr));
    }

    private static boolean isLiteral(Expr expr) {
        return expr instanceof Expr.Quoted || expr instanceof Expr.Constant;
    }

    private static List<Expr> after(Expr first, List<Expr> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }
}
