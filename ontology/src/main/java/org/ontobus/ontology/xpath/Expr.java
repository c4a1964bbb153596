package org.ontobus.ontology.xpath;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;

/** An XPath expression. What has no form here cannot be in a filter. */
public sealed interface Expr {
    /** A string. */
    record Quoted(String value) implements Expr {}

    /** Any other constant, as XPath writes it; {@code value} is its {@code Double} or {@code Instant}, if it is one. */
    record Constant(String xpath, @Nullable Object value) implements Expr {}

    record Document() implements Expr {}

    record ContextItem() implements Expr {}

    record Variable(String name) implements Expr {}

    /** A step with no name: {@code test} is {@code *} or a kind of node, such as {@code text()}. */
    record Unnamed(String axis, String test) implements Expr {}

    /** A step as it was written; the prefix is empty, a declared one, or {@code *}. */
    record Written(String axis, String prefix, String name) implements Expr {}

    /**
     * A step whose name is resolved.
     *
     * @param axis its axis
     * @param anywhere whether {@code //} stands before it
     * @param names the local names that it goes to
     * @param types the types for which it goes to the event's root
     */
    record Named(String axis, boolean anywhere, List<String> names, Set<EventType> types) implements Expr {}

    record Path(List<Expr> steps) implements Expr {}

    record Filtered(Expr base, List<Expr> predicates) implements Expr {}

    /** Operands with one operator between each two; with a comma, a sequence in parentheses. */
    record Infix(String operator, List<Expr> operands) implements Expr {}

    /** An operand and, for instance, {@code cast as xs:int}. */
    record Postfix(Expr operand, String suffix) implements Expr {}

    record Call(String function, List<Expr> arguments) implements Expr {}

    /** {@code for}, {@code let}, {@code some} or {@code every}. */
    record Binding(String keyword, String variable, Expr source, Expr body) implements Expr {}

    record Conditional(Expr test, Expr then, Expr otherwise) implements Expr {}

    /** The values of a dateTime property, as instants. */
    record Instants(Expr nodes) implements Expr {}

    /** The items of a sequence, or else the expression itself. */
    default List<Expr> items() {
        return this instanceof Infix infix && infix.operator.equals(",") ? infix.operands : List.of(this);
    }
}
