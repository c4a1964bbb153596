package org.ontobus.subscription.explaining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.Located;

/**
 * Where a part of an XPath filter is evaluated.
 *
 * @param at the context node, which for the document is the event's root
 * @param top whether it is the document
 * @param variables the nodes that {@code some} and {@code every} have bound
 */
record Context(Located at, boolean top, Map<String, Located> variables) {
    Context to(Located node) {
        return new Context(node, false, variables);
    }

    Context with(String variable, Located node) {
        Map<String, Located> bound = new HashMap<>(variables);
        bound.put(variable, node);
        return new Context(at, top, bound);
    }

    /** An expression that gives at {@link #at} what this one gives here, and needs no variable from outside. */
    Expr closed(Expr expr) {
        Expr closed = top ? new Expr.Infix("!", List.of(new Expr.Document(), expr)) : expr;
        for (Map.Entry<String, Located> variable : variables.entrySet()) {
            closed = new Expr.Binding("let", variable.getKey(), new Expr.Path(stepsTo(variable.getValue())), closed);
        }
        return closed;
    }

    private static List<Expr> stepsTo(Located node) {
        Located parent = node.parent();
        if (parent == null) {
            return List.of(new Expr.Document(), new Expr.Unnamed("child", "*"));
        }
        boolean element = node.field().isElement();
        long position = parent.field().children().subList(0, node.index() + 1).stream()
                .filter(field -> element ? field.isElement() : field.role() == Field.Role.ATTRIBUTE)
                .count();
        Expr step = new Expr.Filtered(
                new Expr.Unnamed(element ? "child" : "attribute", "*"),
                List.of(new Expr.Constant(Long.toString(position), (double) position)));
        return Stream.concat(stepsTo(parent).stream(), Stream.of(step)).toList();
    }
}
