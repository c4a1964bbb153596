package org.ontobus.broker.routing;

import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A W3C trace context. */
public record Trace(String parent, @Nullable String state) {
    public static final String PARENT = "traceparent";
    public static final String STATE = "tracestate";

    private static final int MOST_STATE_CHARS = 512;
    private static final Pattern VALID = Pattern.compile(
            "(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-[!-~]{0,200})?");

    /** The one that some headers or properties hold. What is wrong is dropped, as the standard says. */
    public static Optional<Trace> in(Function<String, @Nullable Object> named) {
        String parent = Objects.toString(named.apply(PARENT), "");
        String state = Objects.toString(named.apply(STATE), "");
        return VALID.matcher(parent).matches()
                ? Optional.of(new Trace(parent, state.isEmpty() || state.length() > MOST_STATE_CHARS ? null : state))
                : Optional.empty();
    }

    public void writeTo(BiConsumer<String, String> properties) {
        properties.accept(PARENT, parent);
        if (state != null) {
            properties.accept(STATE, state);
        }
    }
}
