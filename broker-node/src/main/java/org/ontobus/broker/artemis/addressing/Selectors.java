package org.ontobus.broker.artemis.addressing;

import java.util.Objects;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Artemis parses the filter of every queue, and refuses much that is a good selector here: XPath 3.1, text or instants
 * compared by size, names beyond ASCII. So a subscription's queue holds its selector as a string, within a filter that
 * is always true, and clients are shown the selector again.
 */
public final class Selectors {
    private static final String OPENING = "TRUE OR ob_selector = '";

    private Selectors() {}

    public static @Nullable SimpleString wrap(@Nullable SimpleString selector) {
        return selector == null || selector.isEmpty()
                ? selector
                : SimpleString.of(OPENING + selector.toString().replace("'", "''") + "'");
    }

    public static @Nullable SimpleString unwrap(@Nullable SimpleString filter) {
        String text = Objects.toString(filter, "");
        return text.startsWith(OPENING)
                ? SimpleString.of(
                        text.substring(OPENING.length(), text.length() - 1).replace("''", "'"))
                : filter;
    }

    /** The selector that a subscription's queue was made with. */
    public static @Nullable SimpleString of(Queue queue) {
        return queue.getFilter() == null ? null : unwrap(queue.getFilter().getFilterString());
    }
}
