package org.ontobus.subscription.conditions;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;

/** An event while it is being matched, with what its message says about it. Used by one thread. */
public final class Candidate {
    private final Event event;
    private final String channel;
    private final Function<String, @Nullable Object> properties;
    private @Nullable Map<Class<?>, Object> views;

    /** An event that came in no message. */
    public Candidate(Event event) {
        this(event, "", name -> null);
    }

    /** {@code properties} gives a header or property of the message by name, or null. */
    public Candidate(Event event, String channel, Function<String, @Nullable Object> properties) {
        this.event = event;
        this.channel = channel;
        this.properties = properties;
    }

    public Event event() {
        return event;
    }

    public String channel() {
        return channel;
    }

    public @Nullable Object property(String name) {
        return properties.apply(name);
    }

    /** An engine's own view of the event, made once however many filters ask for it. */
    public <V> V view(Class<V> kind, Function<Event, V> make) {
        views = views == null ? new IdentityHashMap<>(4) : views;
        Object view = views.get(kind);
        if (view == null) {
            view = make.apply(event);
            views.put(kind, view);
        }
        return kind.cast(view);
    }
}
