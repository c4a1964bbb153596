package org.ontobus.ontology.xpath;

import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the expressions that most mappings consist of, several times sooner than Saxon: steps by name, strings and
 * their comparison and joining, and arithmetic on values. Wherever XPath has an error or a special case it gives null,
 * and Saxon must be asked. Safe for any thread.
 */
public interface Walk {
    @Nullable
    List<Located> from(Located at);

    /** Null for an expression that only Saxon can evaluate. {@code numbers} writes a double as XPath does. */
    static @Nullable Walk of(Expr expr, DoubleFunction<String> numbers) {
        return new Walks(numbers).values(expr);
    }

    /** The same for an expression's truth. */
    interface Test {
        @Nullable
        Boolean at(Located at);

        static @Nullable Test of(Expr expr, DoubleFunction<String> numbers) {
            return new Walks(numbers).test(expr);
        }
    }
}
