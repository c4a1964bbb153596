package org.ontobus.subscription.explaining;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.PlaceCalls;
import org.ontobus.subscription.sql.SqlWording;

/** Writes the parts of a resolved filter as their author did: by the names written, with no more brackets than needed. */
final class XPathWording {
    private static final Expr ANY_DEPTH = new Expr.Unnamed("descendant-or-self", "node()");
    private static final Pattern DECLARED = Pattern.compile("\\$([^\\s$]+?)(?:\\s+in\\b|\\s*:=)");
    private static final Pattern NUMBER = Pattern.compile("xs:(?:decimal|double)\\('([-\\d.E]+)'\\)");

    /** The last arguments that the parser adds, by function and position. */
    private static final Set<String> DEFAULT_ARGUMENTS =
            Set.of("sum 1 0", "matches 2 ''", "replace 3 ''", "string-join 1 ''", "round 1 0");

    /** The operators, from those that bind least. */
    private static final List<String> LEVELS = List.of(
            " or ",
            " and ",
            " = != < <= > >= eq ne lt le gt ge is << >> ",
            " + - ",
            " * div idiv mod ",
            " | ",
            " intersect except ",
            " ! ");

    private final IdentityHashMap<Expr, Expr> asWritten = new IdentityHashMap<>();
    private final Map<String, String> variables = new HashMap<>();

    XPathWording(String text, Expr written, Expr resolved) {
        pair(written, resolved);
        // The parser numbers variables in the order of their declarations.
        DECLARED.matcher(text).results().forEach(found -> variables.put("v" + variables.size(), found.group(1)));
    }

    static List<Expr> operands(Expr expr) {
        if (expr instanceof Expr.Path path) {
            return path.steps();
        } else if (expr instanceof Expr.Filtered filtered) {
            return Stream.concat(Stream.of(filtered.base()), filtered.predicates().stream())
                    .toList();
        } else if (expr instanceof Expr.Infix infix) {
            return infix.operands();
        } else if (expr instanceof Expr.Call call) {
            return call.arguments();
        } else if (expr instanceof Expr.Binding binding) {
            return List.of(binding.source(), binding.body());
        } else if (expr instanceof Expr.Conditional choice) {
            return List.of(choice.test(), choice.then(), choice.otherwise());
        } else if (expr instanceof Expr.Instants instants) {
            return List.of(instants.nodes());
        }
        return expr instanceof Expr.Postfix postfix ? List.of(postfix.operand()) : List.of();
    }

    String of(Expr resolved) {
        Expr expr = asWritten.getOrDefault(resolved, resolved);
        if (expr instanceof Expr.Quoted quoted) {
            return SqlWording.constant(quoted.value());
        } else if (expr instanceof Expr.Constant constant) {
            Matcher number = NUMBER.matcher(constant.xpath());
            return number.matches() ? number.group(1) : constant.xpath();
        } else if (expr instanceof Expr.Variable variable) {
            return variable(variable.name());
        } else if (expr instanceof Expr.Written step) {
            return step(step.axis(), (step.prefix().isEmpty() ? "" : step.prefix() + ":") + step.name());
        } else if (expr instanceof Expr.Named step) {
            return step(step.axis(), String.join("|", step.names()));
        } else if (expr instanceof Expr.Unnamed step) {
            return step(step.axis(), step.test()).replace("parent::node()", "..");
        } else if (expr instanceof Expr.Path path) {
            return path.steps().stream()
                    .map(step ->
                            step instanceof Expr.Document || step.equals(ANY_DEPTH) ? "" : within(step, LEVELS.size()))
                    .collect(joining("/"));
        } else if (expr instanceof Expr.Filtered filtered) {
            String base = filtered.base() instanceof Expr.Path
                    ? "(" + of(filtered.base()) + ")"
                    : within(filtered.base(), LEVELS.size());
            return base + filtered.predicates().stream().map(this::of).collect(joining("][", "[", "]"));
        } else if (expr instanceof Expr.Infix infix) {
            return infix(infix);
        } else if (expr instanceof Expr.Call call) {
            List<Expr> arguments = call.arguments();
            int last = arguments.size() - 1;
            boolean filledIn = last >= 0
                    && operands(arguments.get(last)).isEmpty()
                    && DEFAULT_ARGUMENTS.contains(call.function() + " " + last + " " + of(arguments.get(last)));
            return call.function() + list(filledIn ? arguments.subList(0, last) : arguments);
        } else if (expr instanceof Expr.Postfix postfix) {
            return postfix.suffix().matches("cast as \\S+\\?")
                    ? postfix.suffix().replaceAll("cast as |\\?", "") + "(" + of(postfix.operand()) + ")"
                    : within(postfix.operand(), LEVELS.size()) + " " + postfix.suffix();
        } else if (expr instanceof Expr.Binding binding) {
            boolean returns =
                    binding.keyword().equals("let") || binding.keyword().equals("for");
            return binding.keyword() + " " + variable(binding.variable())
                    + (binding.keyword().equals("let") ? " := " : " in ") + of(binding.source())
                    + (returns ? " return " : " satisfies ") + of(binding.body());
        } else if (expr instanceof Expr.Conditional choice) {
            return "if (" + of(choice.test()) + ") then " + of(choice.then()) + " else " + of(choice.otherwise());
        } else if (expr instanceof Expr.Instants instants) {
            return of(instants.nodes());
        }
        return expr instanceof Expr.Document ? "/" : ".";
    }

    private String infix(Expr.Infix infix) {
        List<Expr> operands = infix.operands();
        if (infix.operator().equals(",")) {
            return list(operands);
        } else if (infix.operator().equals("-")
                && operands.size() == 2
                && operands.get(0).equals(new Expr.Constant("0", 0.0))) {
            return "-" + within(operands.get(1), LEVELS.size());
        }
        return operands.stream()
                .map(operand -> within(operand, level(infix)))
                .collect(joining(" " + infix.operator() + " "));
    }

    private String list(List<Expr> items) {
        return items.stream().map(this::of).collect(joining(", ", "(", ")"));
    }

    private String variable(String name) {
        return "$" + variables.getOrDefault(name, name);
    }

    private String within(Expr expr, int level) {
        boolean loose = expr instanceof Expr.Infix infix
                ? !infix.operator().equals(",") && level(infix) <= level
                : expr instanceof Expr.Binding || expr instanceof Expr.Conditional;
        return loose ? "(" + of(expr) + ")" : of(expr);
    }

    private static int level(Expr.Infix infix) {
        return IntStream.range(0, LEVELS.size())
                .filter(level -> LEVELS.get(level).contains(" " + infix.operator() + " "))
                .findFirst()
                .orElse(0);
    }

    private static String step(String axis, String test) {
        return (axis.equals("child") ? "" : axis.equals("attribute") ? "@" : axis + "::") + test;
    }

    /** Resolving keeps the tree's form, but that it joins {@code //} to the next step and wraps some operands. */
    private void pair(Expr written, Expr resolved) {
        asWritten.put(resolved, written);
        if (resolved instanceof Expr.Instants
                || (resolved instanceof Expr.Call call && call.function().equals(PlaceCalls.REQUIRED))) {
            pair(written, operands(resolved).get(0));
            return;
        }
        List<Expr> before = operands(written).stream()
                .filter(step -> !step.equals(ANY_DEPTH))
                .toList();
        List<Expr> after = operands(resolved).stream()
                .filter(step -> !step.equals(ANY_DEPTH))
                .toList();
        for (int i = 0; before.size() == after.size() && i < after.size(); i++) {
            pair(before.get(i), after.get(i));
        }
    }
}
