package org.ontobus.ontology.xpath;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.syntax.Escapes;

/** Writes a resolved filter as plain XPath 3.1, to run on the event's tree with its type IRIs in {@code $types}. */
public final class Printer {
    private Printer() {}

    public static String print(Expr expr) {
        if (expr instanceof Expr.Quoted quoted) {
            return Escapes.singleQuoted(quoted.value());
        } else if (expr instanceof Expr.Constant constant) {
            return "(" + constant.xpath() + ")";
        } else if (expr instanceof Expr.Document) {
            return "(/)";
        } else if (expr instanceof Expr.ContextItem) {
            return ".";
        } else if (expr instanceof Expr.Variable variable) {
            return "$" + variable.name();
        } else if (expr instanceof Expr.Unnamed step) {
            return step.axis() + "::" + step.test();
        } else if (expr instanceof Expr.Named step) {
            return named(step, "");
        } else if (expr instanceof Expr.Filtered filtered) {
            String predicates = join(filtered.predicates(), "][", "[", "]");
            return filtered.base() instanceof Expr.Named step
                    ? named(step, predicates)
                    : print(filtered.base()) + predicates;
        } else if (expr instanceof Expr.Path path) {
            return join(path.steps(), "/", "(", ")");
        } else if (expr instanceof Expr.Infix infix && isOrderedAgainstNumber(infix)) {
            return infix.operands().stream()
                    .map(Printer::numbers)
                    .collect(joining(" " + infix.operator() + " ", "(", ")"));
        } else if (expr instanceof Expr.Infix infix) {
            return join(infix.operands(), " " + infix.operator() + " ", "(", ")");
        } else if (expr instanceof Expr.Postfix postfix) {
            return "(" + print(postfix.operand()) + " " + postfix.suffix() + ")";
        } else if (expr instanceof Expr.Call call) {
            return join(call.arguments(), ", ", call.function() + "(", ")");
        } else if (expr instanceof Expr.Binding binding) {
            String keyword = binding.keyword();
            return "(%s $%s %s %s %s %s)"
                    .formatted(
                            keyword,
                            binding.variable(),
                            keyword.equals("let") ? ":=" : "in",
                            print(binding.source()),
                            keyword.equals("let") || keyword.equals("for") ? "return" : "satisfies",
                            print(binding.body()));
        } else if (expr instanceof Expr.Conditional choice) {
            return "(if (%s) then %s else %s)"
                    .formatted(print(choice.test()), print(choice.then()), print(choice.otherwise()));
        } else if (expr instanceof Expr.Instants instants) {
            return "(" + print(instants.nodes()) + " ! xs:dateTime(if (contains(., 'T')) then . else xs:date(.)))";
        }
        throw new IllegalStateException("the filter has not been resolved: " + expr);
    }

    private static boolean isOrderedAgainstNumber(Expr.Infix infix) {
        return Set.of("<", "<=", ">", ">=").contains(infix.operator())
                && infix.operands().stream().anyMatch(Printer::isNumber);
    }

    private static boolean isNumber(Expr expr) {
        return expr instanceof Expr.Constant constant && constant.value() instanceof Double;
    }

    /** The cast that XPath implies, spelt out: Saxon's own shortcut takes an untyped NaN to be above every number. */
    private static String numbers(Expr operand) {
        return isNumber(operand)
                ? print(operand)
                : "(data(" + print(operand) + ") ! (if (. instance of xs:untypedAtomic) then xs:double(.) else .))";
    }

    private static String named(Expr.Named step, String predicates) {
        boolean down = step.axis().equals("child") || step.axis().equals("attribute");
        String attributes = step.names().isEmpty()
                ? "()"
                : step.names().stream().map(name -> "@*:" + name).collect(joining(" | ", "(", ")"));
        String elements = elements(down ? "child" : step.axis(), step);
        if (!down) {
            return elements + predicates;
        }
        String first = step.axis().equals("child") ? elements : attributes;
        String second = step.axis().equals("child") ? attributes : elements;
        return step.anywhere()
                ? "(let $own := exists(.//%s) return .//(if ($own) then %s else %s)%s)"
                        .formatted(first, first, second, predicates)
                : "(if (%s) then %s else %s)%s".formatted(first, first, second, predicates);
    }

    /** Saxon would keep a plain name for ever, and has room for only a million. */
    private static String elements(String axis, Expr.Named step) {
        if (step.types().isEmpty() && step.names().size() == 1) {
            return axis + "::*:" + step.names().get(0);
        }
        String types = step.types().stream()
                .map(type -> Escapes.singleQuoted(type.iri()))
                .collect(joining(", ", "(", ")"));
        return Stream.concat(
                        step.names().stream().map(name -> "self::*:" + name),
                        Stream.of("not(parent::*) and $types = " + types))
                .collect(joining(" or ", axis + "::*[", "]"));
    }

    private static String join(List<Expr> exprs, String between, String before, String after) {
        return exprs.stream().map(Printer::print).collect(joining(between, before, after));
    }
}
